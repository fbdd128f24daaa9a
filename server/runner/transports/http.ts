import { messageOf, Refusal } from '@/lib/errors';
import { limits } from '@/lib/limits';
import { StepFailure } from '../context';
import type { Transport } from './types';

function refuseSize(size: number): void {
  if (size <= limits.downloadBytes) return;
  throw new Refusal(
    'too_large',
    `A download may have at most ${limits.downloadBytes.toLocaleString('en')} bytes.`,
  );
}

async function* bodyOf({ body }: Response, onBytes: () => void): AsyncGenerator<Uint8Array> {
  const reader = body?.getReader();
  const read = () =>
    reader?.read().catch((error: unknown) => {
      throw new Error(`The connection failed before the end of the file: ${messageOf(error)}.`);
    });
  let size = 0;
  for (let next = await read(); next?.value; next = await read()) {
    onBytes();
    size += next.value.length;
    refuseSize(size);
    yield next.value;
  }
}

export const httpTransport: Transport = {
  async import({ from, to }, { request, backend, fetch }) {
    const download = new AbortController();
    const seconds = limits.downloadSilenceSeconds;
    const silence = setTimeout(() => download.abort(), seconds * 1000);
    try {
      const response = await fetch(from, {
        signal: AbortSignal.any([request.signal, download.signal]),
      });
      if (!response.ok)
        throw new Error(`The server answered ${`${response.status} ${response.statusText}`.trim()}.`);
      refuseSize(Number(response.headers.get('content-length')));
      await backend.write(
        to,
        bodyOf(response, () => silence.refresh()),
      );
    } catch (error) {
      if (download.signal.aborted)
        throw new StepFailure('timed_out', `The server sent nothing for ${seconds} seconds.`);
      throw error;
    } finally {
      clearTimeout(silence);
      download.abort();
    }
  },
};
