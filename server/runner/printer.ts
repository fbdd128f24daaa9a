import { createLog } from './log';
import type { Mask } from './mask';
import type { RunObserver } from './types';

/** One log. Secrets are masked before anything is kept or shown. */
export interface Printer {
  print(output: Uint8Array | string): void;
  /** Lets out what was held back as the possible start of a secret, and gives the log. */
  finish(): string;
}

export function createPrinter(mask: Mask, observer: RunObserver): Printer {
  const log = createLog();
  const stream = mask.stream();
  function show(bytes: Uint8Array): void {
    if (bytes.length === 0) return;
    log.write(bytes);
    observer.output(bytes);
  }
  return {
    print: (output) => show(stream.push(typeof output === 'string' ? Buffer.from(output) : output)),
    finish() {
      show(stream.end());
      return log.text();
    },
  };
}
