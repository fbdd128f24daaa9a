import { execFileSync } from 'node:child_process';
import {
  lstatSync,
  mkdirSync,
  mkdtempSync,
  readdirSync,
  readFileSync,
  realpathSync,
  rmSync,
  writeFileSync,
} from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { onTestFinished } from 'vitest';
import { initRun, showRun, snapshotProject, updateRun } from '@/server/ledger/folder-ledger';

export const terms = {
  operation: 'verify',
  objective: 'Check the totals',
  scope: { paths: ['.'] },
  authorizations: { edit: ['src'], commit: false },
  budget: { minutes: 5 },
};

export function scratchFolder() {
  const folder = realpathSync(mkdtempSync(join(tmpdir(), 'damogran-ledger-')));
  onTestFinished(() => rmSync(folder, { recursive: true, force: true }));
  return folder;
}

/** A git repository with one commit, which is removed when the test ends. */
export function gitProject(...initOptions: string[]) {
  const project = scratchFolder();
  const at = (path: string) => join(project, path);
  const settings = ['-c', 'user.name=Owner', '-c', 'user.email=owner@example.com', '-c', 'safe.directory=*'];
  const git = (...args: string[]) =>
    execFileSync('git', [...settings, ...args], { cwd: project, encoding: 'utf8', stdio: 'pipe' }).trim();
  function write(path: string, content: string | Uint8Array) {
    mkdirSync(dirname(at(path)), { recursive: true });
    writeFileSync(at(path), content);
  }
  function commit() {
    git('add', '--all', '--', '.', ':!.daodan');
    git('commit', '--allow-empty', '--message', 'Change');
    return git('rev-parse', 'HEAD');
  }
  git('init', ...initOptions);
  write('src/a.txt', 'one\n');
  write('.gitignore', '*.log\n');
  const head = commit();
  const place = { project, runId: 'r1' };
  const snapshot = (scope: object = terms.scope) => snapshotProject(place, { scope });

  return {
    project,
    place,
    head,
    at,
    git,
    write,
    commit,
    snapshot,
    read: (path: string) => readFileSync(at(path), 'utf8'),
    init: (payload: object = {}) => initRun(place, { ...terms, ...payload }),
    update: async (patch: unknown) => updateRun(place, (await showRun(place)).revision, patch),
    report: (name: string, text = 'No findings.') => write(`.daodan/runs/r1/${name}`, text),
    /** A gate that passed on the project as it is now. */
    async passed(evidence: object = { command: 'npm test' }) {
      const candidate = await snapshot();
      return { status: 'passed', snapshot: candidate.snapshot.digest, head: candidate.head, evidence };
    },
    /** Differs after any write, even of the same bytes. */
    everyFile: () =>
      readdirSync(project, { recursive: true, encoding: 'utf8' }).map((path) => {
        const { ino, mtimeMs, size } = lstatSync(at(path));
        return [path, ino, mtimeMs, size];
      }),
  };
}
