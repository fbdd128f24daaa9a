/** The entries of a page's snapshot. The first part of each path says what kind of input it is. */
import { text as readAll } from 'node:stream/consumers';
import { LRUCache } from 'lru-cache';
import { kindByName } from '@/lib/documents/paths';
import { Refusal } from '@/lib/errors';
import type { Scope } from '@/lib/ledger/fields';
import type { Entry } from '@/lib/ledger/work';
import { splitManaged } from '@/lib/manifest/managed';
import { importedBy } from '@/lib/manifest/reach';
import type { DocumentRef } from '@/lib/manifest/uri';
import { listFences, setFenceManaged } from '@/lib/workpage/fences';
import { entryOf, sha256Of } from '@/server/runner/evidence/snapshot';
import type { Plan } from './plan';
import type { Page } from './types';

/** Python writes these wherever it imports or tests something. */
const CACHE = /(^|\/)(__pycache__|\.pytest_cache|\.mypy_cache|\.ruff_cache)\//;

const unmanaged = new LRUCache<string, string>({ max: 1000 });

export const isWorkspaceFile = ({ path }: Pick<Entry, 'path'>): boolean => path.startsWith('workspaces/');
export const documentPath = ({ project, path }: DocumentRef): string =>
  `documents/${project === null ? '' : `${project}:`}${path}`;

export function scopeOf({ workspaces, settings: { verify } }: Plan): Scope {
  const within = (paths: string[]) =>
    workspaces.flatMap((name) => paths.map((path) => `workspaces/${name}/${path}`));
  return {
    paths: ['settings', 'blocks', 'parameters', 'documents', 'recipes', ...within(verify.paths)],
    excluded: within(verify.excluded),
  };
}

export function pageEntries({ sources, params }: Page, { settings }: Plan): Entry[] {
  return [
    entryOf('settings', 'settings', JSON.stringify(settings)),
    ...sources.map((source, index) => entryOf(`blocks/${index + 1}`, 'manifest', source)),
    ...Object.entries(params).map(([name, value]) =>
      entryOf(`parameters/${name}`, 'parameter', JSON.stringify(value)),
    ),
  ];
}

/** Running an imported page changes its managed blocks, and must not change its hash. */
async function hashOf({ documents }: Page, ref: DocumentRef): Promise<string> {
  const hash = await documents.hashOf(ref);
  const kind = kindByName(ref.path);
  if (kind !== 'page' && kind !== 'compose') return hash;
  const known = unmanaged.get(kind + hash);
  if (known) return known;
  const text = await readAll(await documents.readDocument(ref));
  const bare =
    kind === 'page'
      ? setFenceManaged(text, new Map(listFences(text).map((_, index) => [index, null])))
      : splitManaged(text).source;
  unmanaged.set(kind + sha256Of(text), sha256Of(bare));
  return sha256Of(bare);
}

/** Recipes have entries of their own. */
export function importsOf({ baseDir }: Page, { running }: Plan): DocumentRef[] {
  const refs = running.flatMap(({ manifest }) => importedBy(manifest, baseDir));
  return [...new Map(refs.map((ref) => [documentPath(ref), ref])).values()];
}

/** A document that is missing or out of reach has no entry. An earlier block may yet export it. */
export async function documentEntries(page: Page, refs: DocumentRef[]): Promise<Entry[]> {
  const entries: Entry[] = [];
  for (const ref of refs) {
    try {
      const sha256 = await hashOf(page, ref);
      entries.push({ path: documentPath(ref), kind: 'document', sha256, executable: false });
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
    }
  }
  return entries;
}

export async function workspaceEntries(page: Page, { settings }: Plan, name: string): Promise<Entry[]> {
  const entries = await page.workspaces.snapshotFiles(page.scope, name, settings.verify);
  return entries
    .filter(({ path }) => !CACHE.test(path))
    .map((entry) => ({ ...entry, path: `workspaces/${name}/${entry.path}` }));
}
