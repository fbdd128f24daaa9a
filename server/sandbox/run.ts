import { messageOf } from '@/lib/errors';
import type { Box } from './box';
import { environmentProblem, startVariables } from './environment';
import { partsOf } from './folders';
import { type Ending, follow } from './follow';
import { drivers } from './languages';
import { commandRequest } from './languages/bash';
import { librariesOf, preparesImports } from './languages/python';
import { type Kind, type Pool, preload, type Spare } from './pool';
import { missingProgram } from './programs';
import { describeCode, readFailure, readReport } from './report';
import { type Stopping, watchStop } from './stopping';
import type { Command, Exit, Job, Script } from './types';

export function envOf({ env, secrets }: Job): Record<string, string> {
  return { ...env, ...secrets };
}

/** Gives `work` the job's Stop and deadline, and turns whatever goes wrong into a value. */
export async function attempt(job: Job, work: (stopping: Stopping) => Promise<Exit>): Promise<Exit> {
  const problem = environmentProblem(envOf(job));
  if (problem) return { status: 'failure', error: problem };
  const stopping = watchStop(job);
  try {
    return stopping.exit ?? (await work(stopping));
  } catch (error) {
    return stopping.exit ?? { status: 'failure', error: messageOf(error) };
  } finally {
    stopping.release();
  }
}

export async function exitOf(box: Box, script: Script, { code, lastOutput }: Ending): Promise<Exit> {
  const driver = drivers[script.language];
  if (code === 0) {
    const cache =
      script.state && (await (driver.cache ? driver.cache(box, script) : readReport(box, 'cache')));
    return cache === undefined ? { status: 'success' } : { status: 'success', cache };
  }
  const failure = { ...(await readFailure(box)), ...driver.explain?.(lastOutput) };
  return { ...failure, status: 'failure', error: failure.error || describeCode(code, lastOutput) };
}

export function kindOf(workspace: string, { language, code }: Pick<Script, 'language' | 'code'>): Kind {
  return { workspace, language, bare: language === 'python' && preparesImports(code) };
}

/** A box that was started with a script's own variables serves nobody else. */
export function needsOwnBox(script: Script): boolean {
  return script.language !== 'bash' && Object.keys(startVariables(envOf(script))).length > 0;
}

/** Runs the script in the warmest box that behaves like a new one. `onBegin` comes just before the script is sent. */
export async function runInSpare(
  pool: Pool,
  script: Script,
  stopping: Stopping,
  onBegin?: (spare: Spare) => void,
): Promise<{ spare: Spare; ending: Ending }> {
  const env = envOf(script);
  const code = `${script.state?.header ?? ''}\n${script.code}`;
  const kind = kindOf(script.workspace, { language: script.language, code });
  for (let cold = needsOwnBox(script); ; cold = true) {
    const spare = await (cold ? pool.start(kind, startVariables(env)) : pool.take(kind));
    try {
      stopping.by(spare.box.kill);
      if (!cold && kind.language === 'python') preload(spare, librariesOf(code));
      await spare.ready;
      if (!stopping.exit) {
        onBegin?.(spare);
        drivers[script.language].begin(spare.box, script, env);
      }
      const ending = await follow(spare.box, script);
      if (!ending.stale || cold) return { spare, ending };
    } catch (error) {
      await spare.box.dispose();
      throw error;
    }
    void spare.box.dispose();
  }
}

/** Keeps a fork server that can serve again. Any other box is replaced. */
export function recycle(pool: Pool, spare: Spare, reusable: boolean): void {
  if (reusable) {
    pool.giveBack(spare);
  } else {
    void spare.box.dispose();
    pool.replace(spare.kind, [...spare.libraries]);
  }
}

export function runScript(pool: Pool, script: Script): Promise<Exit> {
  return attempt(script, async (stopping) => {
    const { spare, ending } = await runInSpare(pool, script, stopping);
    stopping.by(undefined);
    const stopped = stopping.exit;
    try {
      if (stopped) await spare.box.dispose();
      return stopped ?? (await exitOf(spare.box, script, ending));
    } finally {
      recycle(pool, spare, ending.left === 'server' && !stopped && !needsOwnBox(script));
    }
  });
}

export function runCommand(
  pool: Pool,
  command: Command,
  resolve: () => Promise<{ path: string; argv: string[] }>,
): Promise<Exit> {
  return attempt(command, async (stopping) => {
    const { path, argv } = await resolve();
    if (argv.some((argument) => argument.includes('\0')))
      throw new Error('A command cannot hold a NUL character.');
    const request = commandRequest(argv, partsOf(command.cwd ?? '.').join('/'), {
      PATH: path,
      ...envOf(command),
    });
    const spare = await pool.take({ workspace: command.workspace, language: 'bash' });
    try {
      stopping.by(spare.box.kill);
      if (!stopping.exit) spare.box.send(request);
      spare.box.endInput();
      const { code, lastOutput } = await follow(spare.box, command);
      if (stopping.exit || code === 0) return stopping.exit ?? { status: 'success' };
      const missing = (await readReport(spare.box, 'missing')) !== undefined;
      return {
        status: 'failure',
        error: missing ? missingProgram(argv[0] ?? '') : describeCode(code, lastOutput),
      };
    } finally {
      recycle(pool, spare, false);
    }
  });
}
