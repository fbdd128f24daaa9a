import { once } from 'node:events';
import { Worker } from 'node:worker_threads';
import { Refusal } from '@/lib/errors';
import { limits } from '@/lib/limits';
import { workerEntry } from '@/server/entry-point';
import type { Jobs } from './convert.entry';

const IDLE_MS = 30_000;

export type Converter = ReturnType<typeof createConverter>;

/** Imports and exports take turns on a thread of their own, as one of megabytes takes seconds. */
export function createConverter() {
  let thread: Worker | undefined;
  let turn: Promise<unknown> = Promise.resolve();
  let idle: NodeJS.Timeout | undefined;

  function close(): void {
    clearTimeout(idle);
    void thread?.terminate();
    thread = undefined;
  }

  async function ask(message: object) {
    const { script, options } = workerEntry('server/convert/convert.entry.ts');
    clearTimeout(idle);
    thread ??= new Worker(script, options);
    thread.postMessage(message);
    const signal = AbortSignal.timeout(limits.convertSeconds * 1000);
    const [{ result, refused }] = await once(thread, 'message', { signal }).catch((error: unknown) => {
      close();
      const advice = `It takes over ${limits.convertSeconds} seconds to convert. Split it into several.`;
      throw signal.aborted ? new Refusal('too_large', advice) : error;
    });
    idle = setTimeout(close, IDLE_MS);
    if (refused) throw new Refusal(refused.code, refused.message);
    return result;
  }

  return {
    close,
    run<Kind extends keyof Jobs>(
      kind: Kind,
      job: Parameters<Jobs[Kind]>[0],
    ): Promise<Awaited<ReturnType<Jobs[Kind]>>> {
      const answer = turn.then(() => ask({ kind, job }));
      turn = answer.catch(() => {});
      return answer;
    },
  };
}
