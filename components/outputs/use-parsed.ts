import { limits } from '@/lib/limits';
import { fetchWhole } from './fetch-file';
import type { Parsers } from './parse.worker';
import type { ShownFile } from './shown-file';
import { type Loaded, useLoaded } from './use-loaded';

/** Reads a file of a structured kind in a worker: a megabyte of YAML would hold the page up for a second. */
export function useParsed<Kind extends keyof Parsers>(
  kind: Kind,
  file: ShownFile,
): Loaded<ReturnType<Parsers[Kind]>> {
  return useLoaded(file.url, async (signal) => {
    const text = await (await fetchWhole(file, limits.structuredBytes, signal)).text();
    signal.throwIfAborted();
    const worker = new Worker(new URL('./parse.worker.ts', import.meta.url), { type: 'module' });
    signal.addEventListener('abort', () => worker.terminate());
    return new Promise<ReturnType<Parsers[Kind]>>((resolve, reject) => {
      worker.onmessage = ({ data }) => (data.error ? reject(new Error(data.error)) : resolve(data.value));
      worker.onerror = () =>
        reject(new Error(`${file.name} could not be read. Reload the page to try again.`));
      worker.postMessage({ kind, text });
    }).finally(() => worker.terminate());
  });
}
