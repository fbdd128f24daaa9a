import { cacheFolder } from './box';
import { createBoxes, pythonOf, type Setup, systemPath } from './boxes';
import { tryConfinement } from './confinement';
import { removeTree } from './folders';
import { findInstallation, findPython, findUv } from './interpreters';
import { librariesOf } from './languages/python';
import { startLauncher } from './launcher';
import { readOnlyMounts } from './mounts';
import { createNamespaces } from './namespaces';
import { startNetwork } from './network';
import { createPool } from './pool';
import { findProgram, missingProgram } from './programs';
import { kindOf, runCommand, runScript } from './run';
import { createRuntime } from './runtime';
import type { Exit, Sandbox, SandboxSettings } from './types';
import { bubblewrap, noWalls } from './walls';

const SWEEP_MS = 10_000;

export async function createSandbox(settings: SandboxSettings): Promise<Sandbox> {
  const findingPython = findPython(settings.python);
  const runtime = await createRuntime();
  const launcher = await startLauncher(runtime);
  const network = await startNetwork(settings, runtime);
  const openEntrance = settings.network === 'host' ? undefined : network.openEntrance;
  const confinement = await tryConfinement(settings, { launcher, runtime }, openEntrance);

  // Not awaited: only the first task has to wait for a slow Python to answer.
  const ready = findingPython.then(async (python): Promise<Setup> => {
    const others = [process.execPath, 'Rscript', 'pdflatex', 'git', 'bash', 'socat'].map(findInstallation);
    const installations = [python, ...others, findUv()].filter((found) => found !== undefined);
    const visible = [...installations.flatMap(({ prefixes }) => prefixes), ...network.files];
    const hidden = [runtime, ...(settings.dataDir ? [settings.dataDir] : [])];
    const walls =
      confinement.mode === 'on' ? bubblewrap(readOnlyMounts(visible, hidden), openEntrance) : noWalls();
    const networkEnv = await network.environment(walls.confined && openEntrance !== undefined);
    return { launcher, runtime, walls, python, installations, networkEnv };
  });
  // Each task reports a failure of this itself.
  ready.catch(() => {});

  const isCutOff = confinement.mode === 'on' && openEntrance !== undefined && !findProgram('socat');
  const explain = (exit: Exit): Exit =>
    isCutOff && exit.status === 'failure'
      ? { ...exit, error: `${exit.error} (Tasks have no network: ${missingProgram('socat')})` }
      : exit;

  const boxes = createBoxes(ready, settings);
  const pool = createPool(boxes);
  const namespaces = createNamespaces(pool);
  const sweeper = setInterval(
    () => void Promise.allSettled([pool.sweep(), namespaces.sweep()]),
    SWEEP_MS,
  ).unref();

  return {
    confinement,
    fetch: network.fetch,
    namespace: namespaces.open,
    boxesOf: boxes.idsIn,

    runScript(given) {
      const script = { ...given, code: given.code.replace(/^\uFEFF/, '').replaceAll('\r\n', '\n') };
      const name = script.language === 'python' ? script.namespace : undefined;
      return (name === undefined ? runScript(pool, script) : namespaces.run(script, name)).then(explain);
    },

    runCommand: (command) =>
      runCommand(pool, command, async () => {
        const setup = await ready;
        const [program = '', ...rest] = command.argv;
        return {
          path: systemPath(setup),
          argv: [program === 'python3' ? pythonOf(setup, settings) : program, ...rest],
        };
      }).then(explain),

    warm(workspace, scripts) {
      for (const script of scripts) {
        pool.prepare(kindOf(workspace, script), script.language === 'python' ? librariesOf(script.code) : []);
      }
    },

    async forget(workspace) {
      await namespaces.forget(workspace);
      await pool.forget(workspace);
      await removeTree(cacheFolder(runtime, workspace)).catch(() => {});
    },

    async close() {
      clearInterval(sweeper);
      await Promise.allSettled([ready, boxes.close()]);
      network.close();
      await removeTree(runtime).finally(launcher.close);
    },
  };
}
