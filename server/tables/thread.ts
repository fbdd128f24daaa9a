import { Worker } from 'node:worker_threads';
import { Refusal } from '@/lib/errors';
import { limits } from '@/lib/limits';
import { workerEntry } from '@/server/entry-point';
import type { Answers, Question, Reply } from './protocol';

const IDLE_MS = 120_000;

function startWorker(): Worker {
  const resourceLimits = { maxOldGenerationSizeMb: limits.tableMemoryBytes / 2 ** 20 };
  const { script, options } = workerEntry('server/tables/tables.entry.ts');
  return new Worker(script, { ...options, resourceLimits });
}

/** A worker that answers in turn, and ends when nobody has asked for a while. */
export class TableThread {
  ended = false;
  private readonly worker = startWorker();
  private readonly waiting: ((reply: Reply) => void)[] = [];
  private readonly idle = setTimeout(() => this.retire(), IDLE_MS).unref();

  constructor() {
    this.worker.on('message', (reply: Reply) => {
      this.waiting.shift()?.(reply);
      if (this.ended) this.retire();
    });
    this.worker.on('error', (error: NodeJS.ErrnoException) => {
      const tooLarge = error.code === 'ERR_WORKER_OUT_OF_MEMORY';
      const refused = tooLarge
        ? 'This table needs too much memory to be shown. Download it instead.'
        : error.message;
      this.ended = true;
      for (const settle of this.waiting.splice(0)) settle({ refused });
    });
  }

  async ask<Kind extends keyof Answers>(question: Question<Kind>): Promise<Answers[Kind]> {
    this.idle.refresh();
    const moved = question.file ? [question.file.bytes.buffer as ArrayBuffer] : [];
    const reply = await new Promise<Reply>((settle) => {
      this.waiting.push(settle);
      this.worker.postMessage(question, moved);
    });
    if ('refused' in reply) throw new Refusal('bad_input', reply.refused);
    return reply.answer as Answers[Kind];
  }

  /** Ends the thread once it has answered what it was asked. */
  retire(): void {
    this.ended = true;
    clearTimeout(this.idle);
    if (this.waiting.length === 0) void this.worker.terminate();
  }
}
