import { z } from 'zod';
import { messageOf } from '@/lib/errors';
import { workspacePath } from './uri';

export const filled = z.string().min(1);

/** Text that `check` accepts. What it throws becomes the manifest's error. */
export function checked(check: (text: string) => unknown): z.ZodString {
  return filled.superRefine((text, context) => {
    try {
      check(text);
    } catch (error) {
      context.addIssue({ code: 'custom', message: messageOf(error) });
    }
  });
}

export const folderPath = checked(workspacePath);

export const filePath = checked((path) => {
  if (!workspacePath(path) || path.endsWith('/')) throw new Error(`"${path}" is a folder. Name a file.`);
});

/** Text that is handed to a program as an argument, which must not take it for an option. */
export const argument = checked((text) => {
  if (text.trimStart().startsWith('-')) throw new Error(`"${text}" may not start with "-".`);
  if (/\p{Cc}/u.test(text)) throw new Error(`${JSON.stringify(text)} must be a single line.`);
});
