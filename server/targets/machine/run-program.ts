import { spawn } from 'node:child_process';
import { randomUUID } from 'node:crypto';
import { once } from 'node:events';
import type { Duplex } from 'node:stream';
import { setTimeout as sleep } from 'node:timers/promises';
import type { BackendJob } from '@/server/runner/targets/types';
import { describeCode } from '@/server/sandbox/report';
import { watchStop } from '@/server/sandbox/stopping';
import type { Exit } from '@/server/sandbox/types';

/**
 * Runs "$@" in a process group of its own. When descriptor 3 ends, as it also does if we are killed, the watcher
 * kills that group and, on Linux, whatever left it but still carries the mark. `cat` is there because Node gives a
 * child a socket, and /dev/stderr can only be opened on a pipe.
 */
const SUPERVISOR = `
exec > >(exec cat 3<&-)
set -m
DAMOGRAN_JOB=$0 "$@" 2>&1 3<&- &
job=$!
set +m
{
  read -r -u 3
  kill -KILL -- -$job
  for _ in 1 2 3; do
    kill -KILL $(grep -lsxzF "DAMOGRAN_JOB=$0" /proc/[0-9]*/environ | cut -d/ -f3) || break
  done
} >/dev/null &
wait $job`;

/** Only a process that got away from the watcher keeps the output open for longer. */
const DRAIN_MS = 2000;

/** Runs a program as the machine's owner, and leaves none of its processes. Its output waits for `onOutput`. */
export async function runProgram(argv: string[], dir: string, job: BackendJob): Promise<Exit> {
  job.signal.throwIfAborted();
  const child = spawn('bash', ['--norc', '-c', SUPERVISOR, randomUUID(), ...argv], {
    cwd: dir,
    env: { ...process.env, ...job.env, ...job.secrets },
    stdio: ['ignore', 'pipe', 'ignore', 'pipe'],
    // A session of its own has no terminal, so the command can neither read an approval nor get the owner's Ctrl+C.
    detached: true,
  });
  await once(child, 'spawn');
  const [output, watcher] = [child.stdio[1], child.stdio[3]] as [Duplex, Duplex];
  const watcherDone = new Promise((done) => watcher.on('error', done).on('close', done).resume());
  const outputDone = new Promise((done) => output.on('error', done).on('close', done));
  let running = true;
  output.on('data', (bytes: Buffer) => {
    if (running) output.pause();
    const resume = () => output.resume();
    Promise.resolve(job.onOutput(bytes)).then(resume, resume);
  });

  const stopping = watchStop({ ...job, workspace: dir });
  stopping.by(() => watcher.end());
  const [code] = await once(child, 'exit');
  stopping.release();
  running = false;
  output.resume();
  watcher.end();
  await watcherDone;
  await Promise.race([outputDone, sleep(DRAIN_MS, null, { ref: false })]);
  output.destroy();
  if (stopping.exit) return stopping.exit;
  return code === 0
    ? { status: 'success' }
    : { status: 'failure', error: describeCode(code ?? undefined, '') };
}
