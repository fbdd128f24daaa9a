import { stringify } from 'yaml';
import { slugOf } from '@/lib/documents/names';
import { COMPOSE_ENDING, cleanFolder, joinPath, PAGE_ENDING } from '@/lib/documents/paths';
import type { DocumentEntry } from '@/lib/documents/types';
import type { Actor } from '@/server/access/actor';
import { createDocuments } from '@/server/documents/create';
import type { DocumentDeps } from '@/server/documents/deps';
import { pagesIn } from './arrange';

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

const yaml = (fields: object) => stringify(fields, { lineWidth: 0 });

export async function addDocument(
  deps: DocumentDeps,
  actor: Actor,
  { projectId, kind, title, ...given }: { projectId: string; folder: string; kind: NewKind; title: string },
): Promise<DocumentEntry> {
  const folder = cleanFolder(given.folder);
  await deps.policy.require(actor, 'write', { projectId, path: folder });

  async function starter(): Promise<[ending: string, content: string]> {
    if (kind === 'compose') return [COMPOSE_ENDING, yaml({ title, ...starters.compose })];
    if (kind !== 'page') return ['.yaml', yaml({ $meta: { kind }, ...starters[kind] })];
    // A new page goes last, unless its neighbours are in the order of their names.
    const { sortIndex: last } = (await pagesIn(deps, projectId, folder)).at(-1) ?? { sortIndex: 0 };
    const sortIndex = last === null ? undefined : Math.floor(last) + 1;
    return [PAGE_ENDING, `---\n${yaml({ $meta: { kind: 'workpage' }, title, sortIndex })}---\n`];
  }

  const [ending, content] = await starter();
  const file = { path: joinPath(folder, slugOf(title) + ending), content };
  const [entry] = await createDocuments(deps, actor, projectId, [file], { rename: true });
  return entry as DocumentEntry;
}
