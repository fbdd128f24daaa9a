import { lstatSync, readdirSync, realpathSync, statSync } from 'node:fs';
import { mkdir, writeFile } from 'node:fs/promises';
import { isAbsolute, join, relative, resolve, sep } from 'node:path';
import { Refusal } from '@/lib/errors';
import type { Scope } from '@/lib/ledger/fields';
import { cleanPath, parentsOf, under } from '@/lib/ledger/paths';
import type { Binding } from '@/lib/ledger/work';
import { scanFolder } from './scan';

const SENTINEL = '.daodan-root';

export interface Place {
  project: string;
  /** The ledger's own folder, from the project. */
  out?: string;
}

/** A place that was checked: `project` is a real path, and `out` leads through no link. */
export type Root = Required<Place>;

/** The folder at `path`, which need not exist yet. Refuses one that a link could lead elsewhere. */
export function folderIn(project: string, path: string): string {
  for (const step of [...parentsOf(path), path]) {
    if (lstatSync(join(project, step), { throwIfNoEntry: false })?.isDirectory() === false) {
      throw new Refusal('forbidden', `"${step}" must be a folder, and not a link or a file.`);
    }
  }
  return join(project, path);
}

export function findRoot({ project: given, out: asked = '.daodan' }: Place): Root {
  if (!statSync(given, { throwIfNoEntry: false })?.isDirectory()) {
    throw new Refusal('not_found', `The project ${given} is not a folder.`);
  }
  const project = realpathSync(given);
  const spellings = isAbsolute(asked) ? [relative(resolve(given), asked), relative(project, asked)] : [asked];
  const out = spellings.map((path) => cleanPath(path.replaceAll(sep, '/'))).find(Boolean);
  if (!out || out === '.' || out.toLowerCase().split('/').includes('.git')) {
    throw new Refusal(
      'forbidden',
      `The ledger needs a folder of its own inside the project, not "${asked}".`,
    );
  }
  // Snapshots leave this folder out, so taking over one with other files would hide them.
  const folder = folderIn(project, out);
  const names = lstatSync(folder, { throwIfNoEntry: false }) ? readdirSync(folder) : [];
  if (names.length > 0 && !names.includes(SENTINEL)) {
    throw new Refusal(
      'forbidden',
      `"${out}" holds other files and no ${SENTINEL}. Choose another with --out.`,
    );
  }
  return { project, out };
}

export async function claimRoot({ project, out }: Root): Promise<void> {
  await mkdir(join(project, out), { recursive: true });
  await writeFile(join(project, out, SENTINEL), '', { flag: 'wx' }).catch((error: NodeJS.ErrnoException) => {
    if (error.code !== 'EEXIST') throw error;
  });
  await mkdir(join(project, out, 'runs'), { recursive: true });
}

export function candidateIn({ project, out }: Root, scope: Scope): Promise<Binding> {
  const inside = scope.paths.find(under([out, '.git']));
  if (inside) throw new Refusal('bad_input', `The scope's "${inside}" is a record, not an input.`);
  return scanFolder(project, { ...scope, excluded: [...scope.excluded, out] });
}
