import { once } from 'node:events';
import { Worker } from 'node:worker_threads';
import { Refusal } from '@/lib/errors';
import { limits } from '@/lib/limits';
import { workerEntry } from '@/server/entry-point';
import { type Rewrite, type Rewritten, rewrite } from './rewrite';

/** A longer page takes so long to parse that everybody else would feel it. */
export const LONGEST_PARSED_IN_PLACE = 12_000;
const IDLE_MS = 120_000;

/** Reads text into co-editing state: short texts at once, and long pages in turn on a thread of their own. */
export class Rewriter {
  private worker: Worker | undefined;
  private line: Promise<unknown> = Promise.resolve();
  private idle: NodeJS.Timeout | undefined;

  async rewrite(request: Rewrite): Promise<Rewritten> {
    if (request.kind !== 'page' || request.text.length <= LONGEST_PARSED_IN_PLACE) return rewrite(request);
    const result = this.line.then(() => this.onThread(request));
    this.line = result.catch(() => {});
    return result;
  }

  private async onThread(request: Rewrite): Promise<Rewritten> {
    clearTimeout(this.idle);
    const { script, options } = workerEntry('server/collab/rewrite.entry.ts');
    this.worker ??= new Worker(script, options);
    const signal = AbortSignal.timeout(limits.pageParseSeconds * 1000);
    try {
      this.worker.postMessage(request);
      const [result] = await once(this.worker, 'message', { signal });
      this.idle = setTimeout(() => this.stop(), IDLE_MS);
      return result;
    } catch (error) {
      this.stop();
      if (!signal.aborted) throw error;
      throw new Refusal(
        'too_large',
        `This page takes over ${limits.pageParseSeconds} seconds to read. Split it into several.`,
      );
    }
  }

  stop(): void {
    clearTimeout(this.idle);
    void this.worker?.terminate();
    this.worker = undefined;
  }
}
