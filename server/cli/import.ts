import { realpathSync, statSync } from 'node:fs';
import { mkdir, readFile, realpath, stat } from 'node:fs/promises';
import { basename, dirname, join, relative } from 'node:path';
import { Readable } from 'node:stream';
import { Refusal } from '@/lib/errors';
import { formatVanceUri } from '@/lib/manifest/uri';
import { importFile } from '@/server/convert/import-file';
import { checkImportable } from '@/server/convert/names';
import { isWithin } from '@/server/sandbox/folders';
import { appAround } from './run-document';
import { replaceFile, requireOther } from './run-files';

/** `damogran import`. Gives the exit code. */
export async function importCommand(file: string, { output }: { output: string }): Promise<number> {
  const stats = await stat(file).catch(() => null);
  if (!stats?.isFile()) throw new Refusal('not_found', `There is no file ${file}.`);
  checkImportable(basename(file), stats.size);
  if (!/\.(md|markdown)$/i.test(output))
    throw new Refusal('bad_input', `A page's name ends in .workpage.md, and ${output} does not.`);
  await requireOther(file, output);
  await mkdir(dirname(output), { recursive: true });
  const folder = await realpath(dirname(output));
  const base = appAround(folder, null) ?? folder;
  const source = dirname(realpathSync(file));

  function neighbour(path: string): string | undefined {
    const found = join(source, path);
    try {
      if (!isWithin(base, found) || !statSync(found).isFile()) return undefined;
    } catch {
      return undefined;
    }
    return formatVanceUri({ project: null, path: relative(base, found) }, '');
  }

  const job = { name: basename(file), bytes: await readFile(file), pagePath: basename(output) };
  const { page, assets, notes } = importFile(job, neighbour);
  for (const [path, bytes] of assets) await replaceFile(join(base, path), Readable.from([bytes]));
  await replaceFile(output, page);
  for (const note of notes) console.error(note);
  const beside =
    assets.size > 0 ? `, and ${assets.size} of its pictures and tables to ${join(base, 'assets')}` : '';
  console.log(`Wrote ${output}${beside}.`);
  return 0;
}
