import { execFile } from 'node:child_process';
import { realpathSync } from 'node:fs';
import { dirname } from 'node:path';
import { promisify } from 'node:util';
import { findProgram, installCommand } from './programs';
import type { SandboxSettings } from './types';

const run = promisify(execFile);

export interface Installation {
  path: string;
  /** The folders that it cannot run without. */
  prefixes: string[];
}

/** Asks Python itself, since the name may be a version manager's shim, which is slow and needs the home folder. */
export async function findPython(chosen?: string): Promise<Installation | undefined> {
  const program = findProgram(chosen ?? 'python3');
  if (!program) return undefined;
  const question = 'import sys; print(sys.executable, sys.prefix, sys.base_prefix, sep="\\n")';
  const answer = await run(program, ['-I', '-c', question], { timeout: 30_000 }).catch(() => undefined);
  const [path, ...prefixes] = answer?.stdout.trim().split('\n') ?? [];
  return path
    ? { path, prefixes: [...prefixes, dirname(path), dirname(dirname(realpathSync(path)))] }
    : undefined;
}

export function findInstallation(name: string): Installation | undefined {
  const found = findProgram(name);
  const path = found && realpathSync(found);
  // TeX Live keeps its programs in bin/<platform>/.
  return path ? { path, prefixes: [path.replace(/\/bin\/([^/]+\/)?[^/]+$/, '') || '/'] } : undefined;
}

/** uv is one file, often kept beside credentials. A version manager's shim would not work in a box. */
export function findUv(): Installation | undefined {
  const path = findInstallation('uv')?.path;
  return path?.endsWith('/uv') && !path.includes('/shims/') ? { path, prefixes: [path] } : undefined;
}

export interface InterpreterReport {
  name: string;
  /** Both are missing when it is not installed. */
  path?: string;
  version?: string;
  /** The command that installs it. */
  install: string;
}

export async function describeInterpreters(
  settings: Pick<SandboxSettings, 'python'>,
): Promise<InterpreterReport[]> {
  const programs: [name: string, program: string, path: string | undefined][] = [
    ['Bash', 'bash', findProgram('bash')],
    ['Python', 'python3', (await findPython(settings.python))?.path],
    ['Node.js', 'nodejs', process.execPath],
    ['R', 'Rscript', findProgram('Rscript')],
    ['LaTeX', 'pdflatex', findProgram('pdflatex')],
    ['git', 'git', findProgram('git')],
  ];
  return Promise.all(
    programs.map(async ([name, program, path]) => {
      const answer = path
        ? await run(path, ['--version'], { timeout: 30_000 }).catch(() => undefined)
        : undefined;
      const version = answer && /\d+(\.\d+)+/.exec(answer.stdout + answer.stderr)?.[0];
      return { name, path, version, install: installCommand(program) };
    }),
  );
}
