import { createLog } from './log';
import type { Mask } from './mask';
import type { RunObserver } from './types';

const NEW_LINE = 0x0a;

/** One log. Secrets are masked before anything is kept or shown. */
export interface Printer {
  print(output: Uint8Array | string): void;
  /** Ends the line, and gives the place in the log. */
  mark(): number;
  linesAfter(marks: number[]): number[];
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
  let lastByte = NEW_LINE;
  function print(output: Uint8Array | string): void {
    const bytes = typeof output === 'string' ? Buffer.from(output) : output;
    lastByte = bytes.at(-1) ?? lastByte;
    show(stream.push(bytes));
  }
  return {
    print,
    mark() {
      if (lastByte !== NEW_LINE) print('\n');
      return log.size;
    },
    linesAfter: log.linesAfter,
    finish() {
      show(stream.end());
      return log.text();
    },
  };
}
