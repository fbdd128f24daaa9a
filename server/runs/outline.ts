import { setImmediate as breathe } from 'node:timers/promises';
import { LRUCache } from 'lru-cache';
import { parseManifest } from '@/lib/manifest/parse';
import { scriptsOf } from '@/server/runner/scripts';

/** The little that lists need to know of a manifest. */
export interface Outline {
  /** Its title, or else its first line of code. */
  label: string;
  /** Only for a workspace on the server. */
  workspace?: string;
  hasPython: boolean;
}

const LABEL_CHARACTERS = 100;
const outlines = new LRUCache<string, Outline>({
  maxSize: 4_000_000,
  sizeCalculation: (_, source) => source.length + 100,
});

function outline(source: string): Outline {
  const parsed = parseManifest(source);
  if (!parsed.ok) return { label: 'Invalid manifest', hasPython: false };
  const { title, workspace, tasks } = parsed.manifest;
  const scripts = scriptsOf(parsed.manifest);
  const label = title || /\S.*/.exec(scripts[0]?.code ?? '')?.[0] || tasks[0]?.type || 'Import and export';
  return {
    label: label.slice(0, LABEL_CHARACTERS),
    workspace: workspace.target === 'WORK' ? workspace.name : undefined,
    hasPython: scripts.some(({ language }) => language === 'python'),
  };
}

export async function outlineOf(source: string): Promise<Outline> {
  const known = outlines.get(source);
  if (known) return known;
  // A page has hundreds.
  await breathe();
  const made = outline(source);
  outlines.set(source, made);
  return made;
}

/** The workspaces on the server that these blocks use, each once. */
export async function workspacesOf(
  blocks: { source: string }[],
  wanted: (outline: Outline) => boolean = () => true,
): Promise<string[]> {
  const names = new Set<string>();
  for (const { source } of blocks) {
    const one = await outlineOf(source);
    if (one.workspace && wanted(one)) names.add(one.workspace);
  }
  return [...names];
}
