import { setImmediate as breathe } from 'node:timers/promises';
import { slugOf } from '@/lib/documents/names';
import { APP_FILE, folderOf, numbered, PAGE_ENDING } from '@/lib/documents/paths';
import { Refusal } from '@/lib/errors';
import { formatVanceUri, schemeOf } from '@/lib/manifest/uri';
import type { Actor } from '@/server/access/actor';
import { type ConvertDeps, receiveZipped } from '@/server/convert/import-page';
import { textContent } from '@/server/documents/content';
import { readAppFile, withAppFields } from './app-file';
import { type AppFiles, insertApp, type NewApp } from './create';
import { pathOfUri, withLinks } from './links';
import { unzip, type ZippedFile } from './unzip';

const PAGE_SOURCE = /(\.workpage)?\.(md|markdown|ipynb)$/i;

/** People zip a folder as often as its contents. */
function withoutOuterFolder(files: ZippedFile[]): ZippedFile[] {
  const outer = /^[^/]+\//.exec(files[0]?.path ?? '')?.[0];
  if (!outer || !files.every(({ path }) => path.startsWith(outer))) return files;
  return withoutOuterFolder(files.map((file) => ({ ...file, path: file.path.slice(outer.length) })));
}

/** Where each file goes: Markdown or a notebook becomes a page, under a numbered name if a page has that one. */
function pagePaths(paths: Set<string>): Map<string, string> {
  const taken = new Set(paths);
  const targets = new Map<string, string>();
  for (const path of paths) {
    const wanted = path.replace(PAGE_SOURCE, PAGE_ENDING);
    let target = wanted;
    for (let number = 2; target !== path && taken.has(target); number++) target = numbered(wanted, number);
    taken.add(target);
    targets.set(path, target);
  }
  return targets;
}

async function readFiles(deps: ConvertDeps, zipped: ZippedFile[], notes: string[]): Promise<AppFiles> {
  const paths = new Set<string>();
  for (const { path } of zipped) {
    if (paths.has(path)) throw new Refusal('bad_input', `The zip holds "${path}" twice.`);
    paths.add(path);
  }
  // A workbook that was downloaded comes back as it was.
  const targets = paths.has(APP_FILE) ? new Map<string, string>() : pagePaths(paths);
  const files: AppFiles = new Map();
  const kept = [...paths].filter((path) => targets.get(path) === path);
  for (const file of zipped) {
    const { path } = file;
    const { target, content, ...more } = await receiveZipped(deps, file, targets.get(path) ?? path, kept);
    for (const [asset, stored] of more.assets) files.set(asset, stored);
    notes.push(...more.notes);
    const relink = (link: string) => {
      const linked = schemeOf(link)
        ? undefined
        : targets.get(pathOfUri(`vance:${link}`, folderOf(path)) ?? '');
      return linked && formatVanceUri({ project: null, path: linked }, '');
    };
    const { text } = content;
    files.set(target, text && target.endsWith(PAGE_ENDING) ? textContent(withLinks(text, relink)) : content);
    await breathe();
  }
  if (files.has(APP_FILE)) return files;
  const pages = [...files.keys()].filter((path) => path.endsWith(PAGE_ENDING));
  if (pages.length === 0)
    throw new Refusal(
      'bad_input',
      notes[0] ?? 'There is no Markdown file (.md) or notebook (.ipynb) to import.',
    );
  const landingPage = pages.find((path) => /^(readme|index|home)\.workpage\.md$/i.test(path));
  return files.set(APP_FILE, textContent(withAppFields('', { landingPage })));
}

/** A download is named after the workbook's folder, and that name is then offered for the import. */
function titleFor(files: AppFiles, given: string): string {
  const { title } = readAppFile(files.get(APP_FILE)?.text ?? '');
  return title && slugOf(title) === given ? title : given;
}

export async function importApp(
  deps: ConvertDeps,
  actor: Actor,
  app: NewApp,
  zip: AsyncIterable<Uint8Array>,
) {
  await deps.policy.requireOver(actor, 'write', app);
  const notes: string[] = [];
  const files = await unzip(zip, (zipped) => readFiles(deps, withoutOuterFolder(zipped), notes));
  const titled = { ...app, title: titleFor(files, app.title) };
  return { ...(await insertApp(deps, actor, titled, files)), ...(notes.length > 0 && { notes }) };
}
