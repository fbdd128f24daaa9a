import { existsSync, mkdirSync, readdirSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, it, vi } from 'vitest';
import { code, exec, scratchFolder, startRunner } from './kit';

const { app, runner } = await startRunner();
const outside = scratchFolder();
const patiently = { timeout: 30_000 };

describe('a run', () => {
  it('imports, runs its tasks in order, keeps their outputs and exports', async () => {
    const { run, documents, kept, seen } = app({ 'app/in.txt': 'b\na\n' });
    const result = await run(
      {
        import: [{ from: 'vance:in.txt', to: 'data/in.txt' }],
        tasks: [
          {
            type: 'exec',
            command: 'sort data/in.txt | tee out.csv',
            output: 'out.csv',
            outputs: [{ path: './out.csv', as: 'records', title: 'Sorted' }],
          },
          {
            type: 'python',
            code: 'open("n.md", "w").write(str(len(open("out.csv").readlines())));',
            output: 'n.md',
          },
        ],
        export: [{ from: 'n.md', to: 'vance:/n.md' }],
      },
      { baseDir: 'app' },
    );
    expect(result).toMatchObject({
      status: 'success',
      workspace: 'w',
      tasks: [{ log: 'a\nb\n' }, { log: '' }],
    });
    expect(result.tasks.flatMap((task) => task.outputs)).toEqual([
      {
        path: 'out.csv',
        uri: 'vance-workspace:/w/out.csv',
        kind: 'records',
        title: 'Sorted',
        mime: 'text/csv',
        blob: expect.anything(),
      },
      { path: 'n.md', uri: 'vance-workspace:/w/n.md', mime: 'text/markdown', blob: expect.anything() },
    ]);
    expect([...kept.values()].map(String)).toEqual(['a\nb\n', '2']);
    expect(String(documents.get('n.md'))).toBe('2');
    expect(seen.steps).toEqual([
      'Importing vance:in.txt',
      'Task 1 of 2: exec',
      'Task 2 of 2: python',
      'Exporting n.md to vance:/n.md',
    ]);
  });

  it('keeps those files of a fixed output list that its workspace holds', async () => {
    const output = ['w/a.txt', 'w/gone.txt', 'other/a.txt'].map((place) => ({
      path: 'Result',
      uri: `vance-workspace:/${place}`,
    }));
    const { fixedOutputs } = await app().run({ output, ...exec('echo 1 > a.txt') });
    expect(fixedOutputs).toMatchObject([{ ...output[0], mime: 'text/plain', blob: { size: 2 } }]);
  });

  it('keeps the bytes of a Latin-1 file', async () => {
    const bytes = Buffer.from('café;Ærø\r\n', 'latin1');
    const { printed, documents } = app({ 'in.csv': bytes });
    await printed({
      import: [{ from: 'vance:in.csv', to: 'a.csv' }],
      export: [{ from: 'a.csv', to: 'vance:out.csv' }],
    });
    expect(documents.get('out.csv')).toEqual(bytes);
  });

  it('stops at the first failing task, and exports nothing', async () => {
    const { run, documents } = app();
    const result = await run({
      tasks: [...exec('touch a; exit 3').tasks, ...exec('true').tasks],
      export: [{ from: 'a', to: 'vance:a' }],
    });
    expect(result).toMatchObject({
      status: 'failure',
      error: expect.stringContaining('3'),
      tasks: [{ status: 'failure' }],
    });
    expect(documents.size).toBe(0);
  });

  it('fails a task whose declared output is missing', async () => {
    const result = await app().run(exec('echo done', { outputs: ['gone.txt'] }));
    expect(result.tasks).toMatchObject([
      { status: 'failure', log: 'done\n', error: expect.stringContaining('"gone.txt"') },
    ]);
  });

  it('still shows logs and outputs when an export fails', async () => {
    const result = await app().run({
      ...exec('echo hi | tee a', { output: 'a' }),
      export: [{ from: 'b', to: 'vance:b' }],
    });
    expect(result).toMatchObject({
      status: 'failure',
      error: expect.stringContaining('Could not export b'),
      tasks: [{ status: 'success', log: 'hi\n', outputs: [{ path: 'a' }] }],
    });
  });

  it.each([
    [{ tasks: [...exec('true').tasks, { type: 'agent', prompt: 'hi' }] }, 'requires an enabled session'],
    [{ workspace: { name: 'w', target: 'CLIENT' } }, 'CLIENT target'],
    [{ ...exec('true'), export: [{ from: 'a', to: 'vance:../a' }] }, 'leaves the project'],
    [exec('true', { secrets: { TOKEN: 'absent' } }), 'The secret "absent" is not set'],
  ])('refuses %j before anything runs', async (manifest, words) => {
    const { run, seen, folder } = app();
    expect(await run(manifest)).toMatchObject({
      status: 'failure',
      error: expect.stringContaining(words),
      tasks: [],
    });
    expect([seen.starts, existsSync(folder)]).toEqual([0, false]);
  });

  it('follows no link out of the workspace', async () => {
    const { run, printed, scope } = app({ 'a.txt': 'a' });
    mkdirSync(join(outside, 'private'));
    writeFileSync(join(outside, 'private/key'), 'key');
    await printed(exec(`ln -s ${outside}/private out`));
    for (const manifest of [
      exec('true', { output: 'out/key' }),
      { export: [{ from: 'out/key', to: 'vance:key' }] },
      { import: [{ from: 'vance:a.txt', to: 'out/a.txt' }] },
      { tasks: [{ type: 'python', script: 'out/key' }] },
    ]) {
      expect((await run(manifest)).error).toContain('out of the workspace');
    }
    await expect(runner.openFile(scope, 'w', 'out/key')).rejects.toThrow('out of the workspace');
    await expect(runner.openFile(scope, 'w', '../workspace.json')).rejects.toThrow('outside the workspace');
    await expect(runner.openFile(scope, '..', 'x')).rejects.toThrow('cannot name a workspace');
    expect(readdirSync(join(outside, 'private'))).toEqual(['key']);
  });

  it('keeps both ends of endless output', async () => {
    const log = await app().printed(
      exec('seq 1 3000000; head -c 5000000 /dev/zero | tr "\\0" x; echo; echo end'),
    );
    expect(log).toMatch(/^1\n2\n.*\n\[[\d,]+ bytes of output left out\]\nx+\nend$/s);
    expect(log!.length).toBeLessThan(1_100_000);
  });

  it('reports a script that killed itself, and runs again', async () => {
    const { run, printed } = app();
    expect((await run(code('python', 'import os\nos.kill(os.getpid(), 9)'))).status).toBe('failure');
    expect(await printed(code('python', 'print(1)'))).toBe('1');
  });

  it.each(['cancelled', 'timed_out'])('leaves no child behind when it is %s', async (status) => {
    const { run, printed, seen } = app();
    const stop = new AbortController();
    const command = '(until [ -e go ]; do sleep 0.05; done; touch late.txt) & echo waiting; wait';
    const running = run(exec(command, { deadlineSeconds: status === 'timed_out' ? 1 : 0 }), {
      signal: stop.signal,
    });
    if (status === 'cancelled')
      await vi.waitFor(() => expect(seen.tail).toContain('waiting'), patiently).then(() => stop.abort());
    expect(await running).toMatchObject({ status, tasks: [{ status }] });
    expect(await printed(exec('touch go; sleep 0.3; ls'))).toBe('go');
  });
});

describe('a workspace', () => {
  const named = (more: object) => ({ workspace: { name: 'w', ...more } });

  it('keeps its files until it is cleared or deleted, and belongs to its scope', async () => {
    const { printed, folder } = app();
    await printed(exec('touch a'));
    expect(await printed(exec('ls'))).toBe('a');
    expect(await app().printed(exec('ls'))).toBe('');
    expect(await printed({ ...named({ clear: true }), ...exec('touch b; ls') })).toBe('b');
    await printed(named({ delete: true }));
    await printed(named({ delete: true }));
    expect(existsSync(folder)).toBe(false);
  });

  it('is gone after the run when it is ephemeral, while its outputs are kept', async () => {
    const { printed, folder, kept } = app();
    await printed({ ...named({ type: 'ephemeral' }), ...exec('echo x > a', { output: 'a' }) });
    expect([existsSync(folder), [...kept.values()].map(String)]).toEqual([false, ['x\n']]);
  });

  it('is made again when its folder was removed from the disk', async () => {
    const { printed, folder } = app({ a: 'back' });
    await printed({});
    rmSync(folder, { recursive: true });
    expect(await printed({ import: [{ from: 'vance:a', to: 'a' }], ...exec('cat a') })).toBe('back');
  });

  it('refuses another type, and keeps its files', async () => {
    const { run, printed } = app();
    await printed(exec('touch a'));
    expect((await run(named({ type: 'ephemeral' }))).error).toMatch(/type temp, not ephemeral.*clear: true/);
    expect(await printed(exec('ls'))).toBe('a');
  });

  it('takes runs in turn, and lets a waiting one be stopped', async () => {
    const { run, seen, folder } = app();
    const stop = new AbortController();
    const first = run(exec('echo one | tee a; until [ -e go ]; do sleep 0.02; done; cat a'));
    const stopped = run(exec('echo never >> a'), { signal: stop.signal });
    const second = run(exec('echo two >> a; cat a'));
    const cleared = run({ ...named({ clear: true }), ...exec('ls') });
    await vi.waitFor(() => expect(seen.tail).toBe('one\n'), patiently);
    stop.abort();
    expect(await stopped).toMatchObject({ status: 'cancelled', tasks: [] });
    writeFileSync(join(folder, 'go'), '');
    const logs = (await Promise.all([first, second, cleared])).map((result) => result.tasks[0]?.log);
    expect(logs).toEqual(['one\none\n', 'one\ntwo\n', '']);
  });
});

describe('a secret', () => {
  const secrets = { TOKEN: 'api-key' };

  it('reaches only the task that names it, and is masked in tail, log, output and error', async () => {
    const { run, seen, kept } = app({}, { 'api-key': 'opensesame' });
    const result = await run({
      tasks: [
        {
          type: 'exec',
          command: 'printenv TOKEN | head -c 4; sleep 0.1; printenv TOKEN | tail -c +5; echo $TOKEN > a.txt',
          secrets,
          output: 'a.txt',
        },
        { type: 'exec', command: 'echo "[$TOKEN]"; cat a.txt' },
        { type: 'python', code: 'import os\nraise ValueError(os.environ["TOKEN"])', secrets },
      ],
    });
    expect(result.tasks.slice(0, 2).map((task) => task.log)).toEqual(['***\n', '[]\n***\n']);
    expect(result.error).toContain('ValueError: ***');
    expect([...kept.values()].map(String)).toEqual(['***\n']);
    expect(JSON.stringify([result, seen])).not.toMatch(/opens|esame/);
  });
});
