import { afterAll, describe, expect, test, vi } from 'vitest';
import { writeWorkspaceFile } from './files';
import { isRunning, testSandbox } from './testing';

describe.each([
  ['auto', await testSandbox()],
  ['off', await testSandbox({ sandbox: 'off' })],
])('with the sandbox %s', (_, { sandbox, workspace, close }) => {
  afterAll(close);

  async function page() {
    const { path, run, runAndStop } = await workspace();
    return {
      path,
      run,
      namespace: sandbox.namespace(path, 'page'),
      block: (code: string, more = {}) => run('python', code, { namespace: 'page', ...more }),
      stop: (code: string) => runAndStop('python', code, { namespace: 'page' }),
    };
  }

  test('blocks await on one loop, and one that was stopped does not go on in the next', async () => {
    const { block, stop } = await page();
    await block('import asyncio\nlate = asyncio.create_task(asyncio.sleep(0.05, 7))\nawait asyncio.sleep(0)');
    expect((await block('print(await late)')).shown).toBe('7\n');
    await stop('gate = asyncio.Event()\nprint("ready")\nawait gate.wait()\nprint("went on")');
    expect((await block('gate.set()\nawait asyncio.sleep(0.01)\nprint("next")')).shown).toBe('next\n');
  });

  test('variables last through errors and exits, in their own namespace only, until a restart', async () => {
    const { run, block, namespace } = await page();
    expect(namespace.status()).toEqual({ state: 'empty' });
    await block('x = 1\ndef f():\n  return 1 / 0', { secrets: { TOKEN: 'abc' } });
    const failed = await block('\nf()');
    expect(failed.errorLine).toBe(2);
    expect(failed.traceback!.frames[1]).toMatchObject({
      file: '<earlier block>',
      line: 3,
      code: 'return 1 / 0',
    });
    await block('import os, sys; sys.exit(2)');
    expect((await block('print(x, os.getenv("TOKEN"))')).shown).toBe('1 None\n');
    expect((await run('python', 'x')).error).toMatch('NameError');
    expect((await block('x x')).shown).toContain('File "<block>", line 1');
    expect((await block('x', { namespace: 'other' })).error).toMatch('NameError');
    await namespace.restart();
    expect(namespace.status()).toEqual({ state: 'empty' });
    expect((await block('x')).error).toMatch('NameError');
  });

  test('Stop interrupts, ends subprocesses and keeps the variables', async () => {
    const { block, stop, namespace } = await page();
    const sleep = `sleep ${3000 + Math.random()}`;
    expect(
      (await stop(`import os, time\nx = 1\nos.system("${sleep} &")\nprint(1)\ntime.sleep(100)`)).status,
    ).toBe('cancelled');
    expect(namespace.status()).toEqual({ state: 'idle' });
    expect((await block('print(x)')).shown).toBe('1\n');
    await vi.waitFor(() => expect(isRunning(sleep)).toBe(false), 10_000);
  });

  test('says why the variables were dropped', async () => {
    const { path, block, stop, namespace } = await page();
    const reason = () => (namespace.status() as { reason?: string }).reason;
    expect(
      (await stop('import signal\nsignal.signal(2, signal.SIG_IGN)\nprint(1)\nsignal.pause()')).status,
    ).toBe('cancelled');
    expect(reason()).toMatch('did not react to Stop');
    await block('import os; os.kill(os.getpid(), 9)');
    expect(reason()).toMatch('was killed');
    expect((await block('x = 1')).status).toBe('success');
    expect(reason()).toBeUndefined();
    await sandbox.forget(path);
    expect(reason()).toMatch('cleared');
  });

  test('a restart stops the running block', async () => {
    const { block, namespace } = await page();
    const exit = await block('import time; print(1); time.sleep(100)', {
      onOutput: () => void namespace.restart(),
    });
    expect(exit).toMatchObject({ status: 'cancelled', error: 'Python was restarted.' });
    expect((await block('print(2)')).shown).toBe('2\n');
  });

  test('lists variables, completes and helps', async () => {
    const { block, namespace } = await page();
    await block(
      'import os\nrows = list(range(1000))\nname = "oats"\ndef area(width, height=2):\n  "In square metres."',
    );
    expect(await namespace.variables()).toEqual([
      { name: 'area', type: 'function', summary: '' },
      { name: 'name', type: 'str', summary: "'oats'" },
      { name: 'rows', type: 'list', summary: '1,000 items' },
    ]);
    expect(await namespace.complete('"😀"; name.upp + 1', 14)).toEqual([
      { label: 'upper', kind: 'function' },
    ]);
    expect(await namespace.help('area(1)', 2)).toEqual({
      signature: 'area(width, height=2)',
      documentation: 'In square metres.',
    });
    await block(`def wide(sep: "${'str | '.repeat(60)}None" = ",") -> int: pass`);
    expect((await namespace.help('wide', 2))?.signature).toBe("wide(sep=',') -> int");
    expect(await namespace.help('unknown', 2)).toBeNull();
  });

  test("completes from the code's imports before anything ran, and runs none of the workspace's modules", async () => {
    const { path, run, block, namespace } = await page();
    const labels = async (code: string) =>
      (await namespace.complete(code, code.length)).map(({ label }) => label);
    expect(await labels('import json as j\nj.loa')).toEqual(['load', 'loads']);
    expect(await labels('total = 1\ntot')).toEqual(['total']);
    expect(namespace.status()).toEqual({ state: 'empty' });
    await writeWorkspaceFile(path, 'mine.py', 'open("ran", "w")');
    await block('pass');
    expect(await labels('import mine\nmine.')).toEqual([]);
    expect((await run('bash', 'ls')).shown).toBe('mine.py\n');
  });
});
