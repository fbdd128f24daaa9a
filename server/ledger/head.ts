import { execFile } from 'node:child_process';
import { existsSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { Refusal } from '@/lib/errors';

export interface Head {
  worktree: string | null;
  head: string | null;
  /** `MODE ID` of each blob, by its path from the project. */
  blobs: Map<string, string>;
}

function git(folder: string, args: string[]): Promise<{ ok: boolean; out: string; error: string }> {
  // A hook's GIT_DIR would answer for another repository, and a replacement object for another commit.
  const env = { ...process.env };
  for (const name of ['GIT_DIR', 'GIT_WORK_TREE', 'GIT_COMMON_DIR', 'GIT_OBJECT_DIRECTORY']) delete env[name];
  return new Promise((resolve) => {
    const options = { cwd: folder, env, maxBuffer: Number.POSITIVE_INFINITY };
    execFile('git', ['--no-replace-objects', ...args], options, (failure, out, error) =>
      resolve({ ok: !failure, out, error: error.trim() || (failure?.message ?? '') }),
    );
  });
}

function inRepository(folder: string): boolean {
  return existsSync(join(folder, '.git')) || (dirname(folder) !== folder && inRepository(dirname(folder)));
}

/** Reads the commit's tree and never the index, so no index flag can hide a change. */
export async function readHead(project: string): Promise<Head> {
  const blobs = new Map<string, string>();
  if (!inRepository(project)) return { worktree: null, head: null, blobs };
  const unreadable = (error: string) => new Refusal('conflict', `Git cannot read ${project}: ${error}`);

  // Before the first commit this fails, having printed the git directory.
  const found = await git(project, ['rev-parse', '--absolute-git-dir', '--verify', '--quiet', 'HEAD']);
  const [worktree, head] = found.out.split('\n');
  if (!worktree) throw unreadable(found.error);
  if (!head) return { worktree, head: null, blobs };

  const tree = await git(project, ['ls-tree', '-r', '-z', head]);
  if (!tree.ok) throw unreadable(tree.error);
  const idStart = '100644 blob '.length;
  const idEnd = idStart + head.length;
  for (const line of tree.out.split('\0')) {
    if (line.startsWith('blob', 7))
      blobs.set(line.slice(idEnd + 1), line.slice(0, 7) + line.slice(idStart, idEnd));
  }
  return { worktree, head, blobs };
}
