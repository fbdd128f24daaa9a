import { appendFileSync, existsSync } from 'node:fs';
import { pathToFileURL } from 'node:url';

/** Creates the file first, since SQLite would let the machine's other users read it. Its journals take the same mode. */
export function privateSqliteUrl(file: string): string {
  // Closing a file that is in use would drop this process's locks on it.
  if (!existsSync(file)) appendFileSync(file, '', { mode: 0o600 });
  return pathToFileURL(file).href;
}
