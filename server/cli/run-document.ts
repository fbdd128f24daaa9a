import { isUtf8 } from 'node:buffer';
import { createHash } from 'node:crypto';
import { existsSync } from 'node:fs';
import { readFile, realpath, stat } from 'node:fs/promises';
import { dirname, join, relative } from 'node:path';
import { APP_FILE } from '@/lib/documents/paths';
import { Refusal } from '@/lib/errors';
import { limits } from '@/lib/limits';
import { joinManaged, type Managed, splitManaged } from '@/lib/manifest/managed';
import { readFrontMatter } from '@/lib/workpage/front-matter';
import { isWithin } from '@/server/sandbox/folders';
import { replaceFile } from './run-files';

export interface Block {
  source: string;
  /** The manifest's line n is the file's line `line + n`. */
  line: number;
}

/** A compose document or a page, as a file on this machine. */
export interface RunDocument {
  file: string;
  isPage: boolean;
  frontMatter: Record<string, unknown>;
  blocks: Block[];
  root: string;
  baseDir: string;
  scope: string;
  stateKey: string;
}

// The Markdown parser is slow to load, and a compose document does not need it.
const loadFences = () => import('@/lib/workpage/fences');

export async function readText(file: string): Promise<string> {
  const stats = await stat(file).catch(() => null);
  if (!stats?.isFile()) throw new Refusal('not_found', `There is no file ${file}.`);
  if (stats.size > limits.editableTextBytes) {
    throw new Refusal(
      'too_large',
      `${file} is larger than ${limits.editableTextBytes.toLocaleString('en')} bytes.`,
    );
  }
  const bytes = await readFile(file);
  if (!isUtf8(bytes)) throw new Refusal('bad_input', `${file} is not UTF-8 text. Save it as UTF-8.`);
  return bytes.toString();
}

async function blocksIn(text: string, isPage: boolean): Promise<Block[]> {
  return isPage ? (await loadFences()).listFences(text) : [{ source: splitManaged(text).source, line: 0 }];
}

export function appAround(folder: string, root: string | null): string | null {
  if (root !== null && !isWithin(root, folder)) return null;
  if (existsSync(join(folder, APP_FILE))) return folder;
  return dirname(folder) === folder ? null : appAround(dirname(folder), root);
}

async function rootFor(file: string, given: string | undefined): Promise<string> {
  if (given === undefined) {
    const here = await realpath('.');
    return isWithin(here, file) ? here : (appAround(dirname(file), null) ?? dirname(file));
  }
  if (!(await stat(given).catch(() => null))?.isDirectory())
    throw new Refusal('not_found', `There is no folder ${given}.`);
  return realpath(given);
}

const keyOf = (path: string): string => createHash('sha256').update(path).digest('hex').slice(0, 16);

export async function openDocument(given: string, givenRoot: string | undefined): Promise<RunDocument> {
  const text = await readText(given);
  if (/\.ipynb$/i.test(given))
    throw new Refusal(
      'bad_input',
      `${given} is a notebook. Make a page of it first, with "damogran import".`,
    );
  const file = await realpath(given);
  const isPage = /\.(md|markdown)$/i.test(given);
  const root = await rootFor(file, givenRoot);
  const app = appAround(dirname(file), root);
  const base = (isPage && app) || dirname(file);
  return {
    file,
    isPage,
    frontMatter: isPage ? readFrontMatter(text) : {},
    blocks: await blocksIn(text, isPage),
    root,
    baseDir: isWithin(root, base) ? relative(root, base) : '',
    scope: keyOf(app ?? root),
    stateKey: keyOf(file),
  };
}

/**
 * Stores managed blocks, by block index, in the file as it is now. Gives the indexes of the blocks that were
 * edited or moved during the run, which are left alone.
 */
export async function storeManaged(
  document: RunDocument,
  changes: Map<number, Managed | null>,
): Promise<number[]> {
  const text = await readText(document.file);
  const now = await blocksIn(text, document.isPage);
  const edited = [...changes.keys()].filter((index) => now[index]?.source !== document.blocks[index]?.source);
  const kept = new Map([...changes].filter(([index]) => !edited.includes(index)));
  if (kept.size === 0) return edited;
  const stored = document.isPage
    ? (await loadFences()).setFenceManaged(text, kept)
    : joinManaged(splitManaged(text).source, kept.get(0) ?? null);
  if (stored !== text) await replaceFile(document.file, stored);
  return edited;
}
