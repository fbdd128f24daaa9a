import { constants } from 'node:os';
import { z } from 'zod';
import { Refusal } from '@/lib/errors';
import { limits } from '@/lib/limits';
import type { Box } from './box';
import { readText } from './files';
import type { Exit } from './types';

/** A file that the driver left, if it did. */
export async function readReport(box: Box, name: string): Promise<string | undefined> {
  try {
    return await readText(box.job, name, limits.stateBytes);
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    if (error.code !== 'too_large') return undefined;
    const megabytes = limits.stateBytes / 2 ** 20;
    throw new Refusal(
      'too_large',
      `State and tool calls may hold ${megabytes} MB. Keep larger data in a file.`,
    );
  }
}

/** Tasks can write these files too, so one of the wrong shape counts as missing. */
export async function readJsonReport<T>(box: Box, name: string, shape: z.ZodType<T>): Promise<T | undefined> {
  const text = await readReport(box, name);
  try {
    return shape.parse(JSON.parse(text ?? ''));
  } catch {
    return undefined;
  }
}

const traceback = z.object({
  name: z.string(),
  message: z.string(),
  frames: z.array(
    z.object({
      file: z.string(),
      line: z.number(),
      function: z.string(),
      code: z.string(),
      library: z.boolean(),
    }),
  ),
  missingName: z.string().optional(),
});

const SIGNALS: Record<number, string> = {
  [constants.signals.SIGKILL]: 'The process was killed. It may have run out of memory.',
  [constants.signals.SIGSEGV]: 'The process crashed with a segmentation fault.',
  [constants.signals.SIGXFSZ]: `A file grew past the limit of ${limits.taskFileBytes / 2 ** 30} GB.`,
};

export function describeCode(code: number | undefined, lastOutput: string): string {
  if (code === undefined)
    return `The task's process ended unexpectedly. ${lastOutput.trim().split('\n').at(-1)}`.trim();
  return SIGNALS[code - 128] ?? `Exited with code ${code}.`;
}

export async function readFailure(box: Box): Promise<Pick<Exit, 'error' | 'errorLine' | 'traceback'>> {
  const [error, errorLine, frames] = await Promise.all([
    readReport(box, 'error'),
    readJsonReport(box, 'line', z.number().int().positive()),
    readJsonReport(box, 'traceback', traceback),
  ]);
  // The line is never cut, because the half of a secret could not be masked.
  return { error: error?.trim().split('\n')[0], errorLine, traceback: frames };
}
