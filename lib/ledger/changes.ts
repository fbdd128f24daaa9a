import type { Binding, Changes, Entry, Snapshot } from './work';

function sameEntry(a: Entry, b: Entry): boolean {
  return a.sha256 === b.sha256 && a.kind === b.kind && a.executable === b.executable;
}

export function compareSnapshots(before: Pick<Snapshot, 'files'>, after: Pick<Snapshot, 'files'>): Changes {
  const left = new Map(before.files.map((entry) => [entry.path, entry]));
  const added: string[] = [];
  const changed: string[] = [];
  for (const entry of after.files) {
    const old = left.get(entry.path);
    if (!old) added.push(entry.path);
    else if (!sameEntry(old, entry)) changed.push(entry.path);
    left.delete(entry.path);
  }
  return { added, changed, removed: [...left.keys()] };
}

const NAMED = 10;

function describeChanges(changes: Changes): string[] {
  return Object.entries(changes).flatMap(([how, paths]) => [
    ...paths.slice(0, NAMED).map((path) => `"${path}" was ${how}.`),
    ...(paths.length > NAMED ? [`${paths.length - NAMED} more were ${how}.`] : []),
  ]);
}

export function workspaceProblems(recorded: Binding, now: Binding): string[] {
  if (recorded.root !== now.root) return [`The run belongs to ${recorded.root}, not to ${now.root}.`];
  return recorded.worktree === now.worktree ? [] : ['The git working tree is not the one of the run.'];
}

/** Why what was recorded no longer describes the present. Empty when it still does. */
export function outOfDate(recorded: Binding, now: Binding): string[] {
  return [
    ...workspaceProblems(recorded, now),
    ...(recorded.head === now.head ? [] : [`HEAD moved from ${recorded.head} to ${now.head}.`]),
    ...describeChanges(compareSnapshots(recorded.snapshot, now.snapshot)),
  ];
}
