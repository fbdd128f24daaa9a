import { lstat, stat } from 'node:fs/promises';
import { delimiter, dirname, join } from 'node:path';
import { type Box, type Site, startBox } from './box';
import { cleanEnvironment } from './environment';
import type { Installation } from './interpreters';
import { drivers } from './languages';
import type { Boxes } from './pool';
import { missingProgram } from './programs';
import type { SandboxSettings } from './types';

/** All that boxes are made from, found once. */
export interface Setup extends Site {
  python?: Installation;
  installations: Installation[];
  networkEnv: Record<string, string>;
}

const VENV_PYTHON = '.venv/bin/python';

export function systemPath({ installations }: Setup): string {
  const standard = ['/usr/local/bin', '/usr/bin', '/bin'];
  const folders = installations
    .map(({ path }) => dirname(path))
    .filter((folder) => !standard.includes(folder));
  return [...new Set([...folders, ...standard])].join(delimiter);
}

export function pythonOf({ python }: Setup, settings: SandboxSettings): string {
  if (python) return python.path;
  throw new Error(
    settings.python
      ? `DAMOGRAN_PYTHON is ${settings.python}, which is no working Python.`
      : missingProgram('python3'),
  );
}

export function createBoxes(
  ready: Promise<Setup>,
  settings: SandboxSettings,
): Boxes & { idsIn(workspace: string): number[]; close(): Promise<void> } {
  const all = new Set<Promise<Box>>();
  const started = new Map<Box, string>();
  const venvOf = (workspace: string) => lstat(join(workspace, VENV_PYTHON)).catch(() => undefined);
  let closed = false;

  return {
    async identify({ workspace, language }) {
      const [folder, venv] = await Promise.all([
        stat(workspace),
        language === 'python' ? venvOf(workspace) : undefined,
      ]);
      return [folder.ino, folder.birthtimeMs, venv?.ino, venv?.ctimeMs].join();
    },

    async start({ workspace, language }, env) {
      const [setup, venv] = await Promise.all([ready, venvOf(workspace)]);
      if (closed) throw new Error('The server is shutting down.');
      const starting = startBox(setup, workspace, (view, mark) => {
        const python = () => (venv ? join(view.workspace, VENV_PYTHON) : pythonOf(setup, settings));
        return {
          argv: drivers[language].argv({ view, mark, confined: setup.walls.confined, python }),
          env: { ...cleanEnvironment(view, systemPath(setup)), ...setup.networkEnv, ...env },
        };
      });
      all.add(starting);
      void starting
        .then(
          (box) => {
            started.set(box, workspace);
            return box.disposed.then(() => started.delete(box));
          },
          () => {},
        )
        .then(() => all.delete(starting));
      return starting;
    },

    idsIn: (workspace) =>
      [...started].flatMap(([{ pid, ended }, its]) => (its === workspace && pid && !ended ? [pid] : [])),

    async close() {
      closed = true;
      await Promise.allSettled([...all].map(async (box) => (await box).dispose()));
    },
  };
}
