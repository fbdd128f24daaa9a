import { stringify } from 'yaml';
import { slugOf } from '@/lib/documents/names';
import { COMPOSE_ENDING, cleanFolder, folderOf, joinPath, PAGE_ENDING } from '@/lib/documents/paths';
import type { DocumentEntry } from '@/lib/documents/types';
import type { Actor } from '@/server/access/actor';
import { createDocuments } from '@/server/documents/create';
import type { DocumentDeps } from '@/server/documents/deps';
import { inside } from '@/server/documents/store';

export const newKinds = ['page', 'compose', 'records', 'tree', 'chart'] as const;
export type NewKind = (typeof newKinds)[number];

/** Each is the smallest document that shows its format at work. */
const starters: Record<Exclude<NewKind, 'page'>, object> = {
  compose: {
    workspace: { name: 'main', type: 'temp' },
    tasks: [{ type: 'exec', command: 'echo "Hello" > hello.txt', outputs: ['hello.txt'] }],
  },
  records: {
    schema: ['name', 'amount'],
    items: [
      { name: 'First', amount: 3 },
      { name: 'Second', amount: 5 },
    ],
  },
  tree: { items: [{ text: 'First', children: [{ text: 'Inside the first' }] }, { text: 'Second' }] },
  chart: {
    chart: { chartType: 'bar' },
    xAxis: { type: 'category' },
    series: [
      {
        name: 'Amount',
        data: [
          { x: 'First', y: 3 },
          { x: 'Second', y: 5 },
        ],
      },
    ],
  },
};

/** A new page goes last, unless its neighbours are in the order of their names. */
async function nextSortIndex({ db }: DocumentDeps, projectId: string, folder: string): Promise<number | undefined> {
  const pages = await db.document.findMany({
    where: { projectId, trashId: '', kind: 'page', path: inside(folder) },
    select: { path: true, sortIndex: true },
  });
  let last = 0;
  for (const { path, sortIndex } of pages) {
    if (folderOf(path) !== folder) continue;
    if (sortIndex === null) return undefined;
    last = Math.max(last, sortIndex);
  }
  return Math.floor(last) + 1;
}

export async function addDocument(
  deps: DocumentDeps,
  actor: Actor,
  { projectId, kind, title, ...given }: { projectId: string; folder: string; kind: NewKind; title: string },
): Promise<DocumentEntry> {
  const folder = cleanFolder(given.folder);
  const stem = joinPath(folder, slugOf(title));
  await deps.policy.require(actor, 'write', { projectId, path: folder });
  const yaml = (fields: object) => stringify(fields, { lineWidth: 0 });
  const file =
    kind === 'page'
      ? {
          path: stem + PAGE_ENDING,
          content: `---\n${yaml({ $meta: { kind: 'workpage' }, title, sortIndex: await nextSortIndex(deps, projectId, folder) })}---\n`,
        }
      : {
          path: stem + (kind === 'compose' ? COMPOSE_ENDING : '.yaml'),
          content: yaml({ $meta: { kind }, title, ...starters[kind] }),
        };
  const [entry] = await createDocuments(deps, actor, projectId, [file], { rename: true });
  return entry as DocumentEntry;
}
