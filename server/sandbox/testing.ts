import { execFileSync } from 'node:child_process';
import { mkdtemp } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { buffer } from 'node:stream/consumers';
import { createWorkspace, removeWorkspace } from './files';
import { createSandbox } from './index';
import { findProgram } from './programs';
import type { Language, SandboxSettings, Script } from './types';

const python = process.env.DAMOGRAN_PYTHON || undefined;

export const hasR = findProgram('Rscript') !== undefined;

export function hasPythonPackage(name: string, interpreter = python): boolean {
  const question = `import importlib.util as util; print(bool(util.find_spec("${name}")))`;
  return (
    execFileSync(interpreter ?? 'python3', ['-I', '-c', question], { encoding: 'utf8' }).trim() === 'True'
  );
}

/** A real sandbox for tests, with a folder for workspaces that goes when it closes. */
export async function testSandbox(settings: Partial<SandboxSettings> = {}) {
  const folder = await mkdtemp(join(tmpdir(), 'sandbox-test-'));
  const sandbox = await createSandbox({
    sandbox: 'auto',
    network: 'public',
    networkAllow: [],
    python,
    ...settings,
  });
  let count = 0;

  async function workspace() {
    const path = join(folder, String(++count));
    await createWorkspace(path);

    /** In what it returns, `shown` is the printed text with each rich result's type in its place. */
    async function run(language: Language, code: string, more: Partial<Script> & { rich?: boolean } = {}) {
      const printed: Uint8Array[] = [];
      const results: Buffer[] = [];
      const exit = await sandbox.runScript({
        workspace: path,
        language,
        code,
        deadlineSeconds: 0,
        signal: new AbortController().signal,
        onOutput: (bytes) => printed.push(bytes),
        ...(more.rich && {
          async onResult({ mime, content }) {
            results.push(await buffer(content));
            printed.push(Buffer.from(`[${mime}]\n`));
          },
        }),
        ...more,
      });
      return { ...exit, shown: Buffer.concat(printed).toString(), results };
    }

    /** Presses Stop as soon as the script prints. */
    function runAndStop(language: Language, code: string, more: Partial<Script> = {}) {
      const stop = new AbortController();
      return run(language, code, { ...more, signal: stop.signal, onOutput: () => stop.abort() });
    }

    return { path, run, runAndStop };
  }

  async function close() {
    await sandbox.close();
    await removeWorkspace(folder);
  }

  return { sandbox, folder, workspace, close, confined: sandbox.confinement.mode === 'on' };
}

export function isRunning(commandLine: string): boolean {
  return execFileSync('ps', ['-A', '-o', 'args='], { encoding: 'utf8' }).split('\n').includes(commandLine);
}
