import { join } from 'node:path';

/** A file that ships with the package. Both this module and its bundle sit one folder below the root. */
export function packagePath(...parts: string[]): string {
  return join(import.meta.dirname, '..', ...parts);
}
