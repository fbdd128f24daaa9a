import { availableParallelism, getPriority } from 'node:os';
import { afterAll, describe, expect, test } from 'vitest';
import { limits } from '@/lib/limits';
import type { RunResult } from '@/lib/runs/types';
import { testSandbox } from '@/server/sandbox/testing';
import { createShareGuard, niceFor } from './shares';
import type { RunRequest } from './types';

const { sandbox, workspace, close, confined } = await testSandbox();
afterAll(close);

/** Runs a script for a person, in a workspace of its own. */
async function start(
  guard: ReturnType<typeof createShareGuard>,
  email: string,
  language: 'bash' | 'python',
  code: string,
) {
  const { path, run } = await workspace();
  const stopper = new AbortController();
  const request = { author: { email }, signal: stopper.signal } as RunRequest;
  const ended = guard(
    path,
    request,
    async ({ signal }) => (await run(language, code, { signal })) as unknown as RunResult,
  );
  return {
    ended,
    stop() {
      stopper.abort();
      return ended;
    },
  };
}

test('busy threads together weigh as one for each core, as far as the kernel goes', () => {
  expect([0, 1, 2, 3, 20, 64, 5000].map((busy) => niceFor(busy, 2))).toEqual([0, 0, 0, 2, 11, 16, 19]);
});

describe.skipIf(!confined)('in a working sandbox', () => {
  test("processes are counted over all of a person's runs, and only the largest is stopped", async () => {
    const guard = createShareGuard(sandbox, { ...limits, processesPerPerson: 60 });
    const sleepers = (count: number) => `for i in $(seq ${count}); do sleep 60 & done; wait`;
    const others = await start(guard, 'other', 'bash', sleepers(45));
    const small = await start(guard, 'greedy', 'bash', sleepers(15));
    const threads =
      'import threading, time\nfor _ in range(40): threading.Thread(target=time.sleep, args=[60]).start()';
    const large = await start(guard, 'greedy', 'python', threads);
    expect(await large.ended).toMatchObject({
      status: 'failure',
      error: expect.stringContaining('more than 60 processes'),
    });
    expect(await small.stop()).toMatchObject({ status: 'cancelled' });
    expect(await others.stop()).toMatchObject({ status: 'cancelled' });
  });

  test('when memory is short, whoever holds more than an equal share loses a run, but not while alone', async () => {
    const guard = createShareGuard(sandbox, { ...limits, memoryReserveShare: Infinity }, 200 * 2 ** 20);
    const hold = (seconds: number) =>
      `import os, threading, time\ndef hold():\n  os.fork()\n  held = b"x" * 2**26\n  time.sleep(${seconds})\nthreading.Thread(target=hold).start()`;
    expect(await (await start(guard, 'greedy', 'python', hold(0.6))).ended).toMatchObject({
      status: 'success',
    });
    const others = await start(guard, 'other', 'bash', 'sleep 60');
    expect(await (await start(guard, 'greedy', 'python', hold(60))).ended).toMatchObject({
      status: 'failure',
      error: expect.stringContaining('more than your share'),
    });
    expect(await others.stop()).toMatchObject({ status: 'cancelled' });
  });

  test('a person with more busy processes than there are cores gives way', async () => {
    const guard = createShareGuard(sandbox);
    const spin = `import os\nwhile os.getpriority(os.PRIO_PROCESS, 0) == ${getPriority()}: pass`;
    const code = `for i in $(seq ${availableParallelism() + 3}); do python3 -c '${spin}' & done; wait -n`;
    expect(await (await start(guard, 'greedy', 'bash', code)).ended).toMatchObject({ status: 'success' });
  });
});
