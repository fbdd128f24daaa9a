import { create, int32, word } from 'lib0/prng';
import { describe } from '@/lib/documents/describe';
import { type Database, openDatabase } from '@/server/db';
import { newId } from '@/server/db/ids';
import { textContent } from '@/server/documents/content';
import type { ServerProcess } from '@/tests/server-process';

/** Large inputs are written straight to the database, since making them is not what is timed. */
export async function seed<T>(server: ServerProcess, fill: (db: Database) => Promise<T>): Promise<T> {
  const db = await openDatabase({ dataDir: server.dataDir, databaseUrl: server.env.DATABASE_URL });
  return fill(db).finally(() => db.$disconnect());
}

/** Pages of about 3 KB of made-up words, a hundred to a folder. Each holds the word `marker` plus its number. */
export function addPages(server: ServerProcess, projectId: string, count: number): Promise<void> {
  const random = create(count);
  const words = Array.from({ length: 20_000 }, () => word(random, 3, 9));
  const line = () => Array.from({ length: 45 }, () => words[int32(random, 0, words.length - 1)]).join(' ');
  return seed(server, async (db) => {
    for (let first = 0; first < count; first += 100) {
      const data = Array.from({ length: Math.min(100, count - first) }, (_, offset) => {
        const path = `part${first / 100}/page${first + offset}.workpage.md`;
        const text = `---\ntitle: Page ${first + offset}\n---\n\n${Array.from({ length: 10 }, line).join('\n\n')} marker${first + offset}.\n`;
        return { id: newId(), projectId, path, ...textContent(text), ...describe(path, text) };
      });
      await db.document.createMany({ data });
    }
  });
}
