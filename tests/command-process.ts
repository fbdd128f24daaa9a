import { spawn } from 'node:child_process';
import { packagePath } from '@/server/package-root';
import { cli } from './server-process';

const IN_TERMINAL = ['python3', '-c', 'import pty, sys; pty.spawn(sys.argv[1:])'];

/** A `damogran` command that goes on running, such as `connect` or `worker`. */
export function startCommand(args: string[], env: Record<string, string>, { terminal = false } = {}) {
  const [program, ...rest] = [...(terminal ? IN_TERMINAL : []), process.execPath, ...cli, ...args];
  const child = spawn(program!, rest, { cwd: packagePath(), env: { ...process.env, ...env } });
  const exited = new Promise<number | null>((resolve) => child.on('close', resolve));
  let printed = '';
  let read = 0;
  let look = () => {};
  for (const stream of [child.stdout, child.stderr]) {
    stream.on('data', (chunk) => {
      printed += chunk;
      look();
    });
  }

  return {
    exited,
    printed: () => printed,
    type: (text: string) => child.stdin.write(text),
    signal: (signal: NodeJS.Signals) => child.kill(signal),
    /** Waits for the next time that it prints this. */
    says: (text: string) =>
      new Promise<void>((resolve, reject) => {
        look = () => {
          const at = printed.indexOf(text, read);
          if (at < 0) return;
          read = at + text.length;
          look = () => {};
          resolve();
        };
        look();
        exited.then(() => reject(new Error(`It ended before it said "${text}":\n${printed}`)));
      }),
    stop(signal: NodeJS.Signals = 'SIGTERM') {
      child.kill(signal);
      return exited;
    },
  };
}

export type CommandProcess = ReturnType<typeof startCommand>;
