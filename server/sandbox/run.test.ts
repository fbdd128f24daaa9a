import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { existsSync } from 'node:fs';
import { afterAll, describe, expect, test, vi } from 'vitest';
import { packagePath } from '@/server/package-root';
import { readText, writeWorkspaceFile } from './files';
import { hasR, isRunning, testSandbox } from './testing';

const sleeper = () => `sleep ${1000 + Math.random()}`;

describe.each([
  ['auto', await testSandbox()],
  ['off', await testSandbox({ sandbox: 'off' })],
])('with the sandbox %s', (mode, { sandbox, workspace, close }) => {
  afterAll(close);

  test('merges both outputs in order, through real pipes, with empty input', async () => {
    const { run } = await workspace();
    expect(await run('bash', 'echo a; echo b >/dev/stderr; cat; echo c >/dev/stdout')).toMatchObject({
      status: 'success',
      shown: 'a\nb\nc\n',
    });
    expect(
      (
        await run(
          'python',
          'import os, sys\nprint("a", end="")\nprint("b", file=sys.stderr)\nos.system("echo c")',
        )
      ).shown,
    ).toBe('ab\nc\n');
  });

  test('delivers all of a flood', async () => {
    const { run } = await workspace();
    const expected = Array.from({ length: 100_000 }, (_, n) => `${n}\n`).join('');
    expect((await run('python', 'for n in range(100000): print(n)')).shown === expected).toBe(true);
    expect(
      (await run('js', 'for (let n = 0; n < 1e5; n++) console.log(String(n)); process.exit()')).shown ===
        expected,
    ).toBe(true);
  });

  test.each([
    ['bash', 'true\nls no-such-dir', /^Exited with code [12]\.$/, 2],
    ['bash', 'set -e\ntrue\nfalse\ntrue', /code 1/, 3],
    ['bash', 'false\n\nexit 7', /code 7/, 3],
    ['bash', 'true\nno-such-program', /no-such-program: command not found/, 2],
    ['bash', 'true\nif then', /syntax error/, 2],
    ['python', 'import json\n\njson.loads("")', /^JSONDecodeError: Expecting value/, 3],
    ['python', 'x = 1\nif x', /^SyntaxError/, 2],
    ['python', 'import sys\nsys.exit("no rows")', /^no rows$/, 2],
    ['js', 'const a = 1;\nawait a;\nnull.x', /^TypeError: Cannot read/, 3],
    ['js', '1;\nlet let;', /^SyntaxError/, 2],
    ['js', '1;\nconst open = {', /^SyntaxError/, 2],
    ['js', '1;\nsetTimeout(() => { throw new Error("late") })', /^Error: late$/, 2],
  ] as const)('%s: %j fails at its own line', async (language, code, error, errorLine) => {
    const { run } = await workspace();
    const header = language === 'js' ? '\n\n\n1' : '\n\n\n#';
    for (const state of [undefined, { header, footer: '', cache: null }]) {
      expect(await run(language, code, { state })).toMatchObject({
        status: 'failure',
        error: expect.stringMatching(error),
        errorLine,
      });
    }
  });

  test.skipIf(!hasR)('R fails at its own line', async () => {
    const { run } = await workspace();
    const state = { header: 'a <- 1\n\n\n\nb <- 2', footer: '', cache: null };
    expect(await run('r', 'f <- function() {\n  stop("no rows")\n}\nf()', { state })).toMatchObject({
      error: 'no rows',
      errorLine: 2,
    });
    expect((await run('r', 'cat(nchar(params$s)) # \u202A', { params: { s: 'a\u202Eb' } })).shown).toBe('3');
    expect(await run('r', '1\n2 2')).toMatchObject({ error: 'unexpected numeric constant', errorLine: 2 });
    expect(
      await run('r', 'warning("hm")\ntry(stop("x"), silent = TRUE)\ncat(params$s, Sys.getenv("V"))', {
        params: { s: '"é\\\n😀' },
        env: { V: 'v' },
      }),
    ).toMatchObject({
      status: 'success',
      shown: 'Warning: hm\n"é\\\n😀 v',
    });
  });

  test("a traceback prints the user's frames and marks the library's", async () => {
    const { run } = await workspace();
    const { shown, traceback } = await run('python', 'import json\njson.loads("")');
    expect(shown.match(/File ".*"/g)).toEqual(['File "<block>"']);
    expect(traceback!.frames.map((frame) => frame.library)).toEqual([false, true, true, true]);
    expect((await run('python', 'print(df)')).traceback!.missingName).toBe('df');
  });

  test('Stop, a deadline and a normal end leave no process', async () => {
    const { run, runAndStop } = await workspace();
    const sleep = sleeper();
    expect((await runAndStop('bash', `${sleep} & echo started; wait`)).status).toBe('cancelled');
    expect((await run('bash', `${sleep} & wait`, { deadlineSeconds: 0.2 })).status).toBe('timed_out');
    expect((await run('bash', `${sleep} &`)).status).toBe('success');
    expect((await run('python', `import os; os.system("${sleep} &")`)).status).toBe('success');
    await vi.waitFor(() => expect(isRunning(sleep)).toBe(false), 10_000);
  });

  test('Stop works from the first moment', async () => {
    const sleep = sleeper();
    for (let delay = 0; delay < 24; delay += 2) {
      const { run } = await workspace();
      expect((await run('bash', sleep, { signal: AbortSignal.timeout(delay) })).status).toBe('cancelled');
    }
    await vi.waitFor(() => expect(isRunning(sleep)).toBe(false), 10_000);
  });

  test('a killed server leaves no process', async () => {
    const { path } = await workspace();
    const sleep = sleeper();
    const program = `
      const { createSandbox } = await import('./server/sandbox/index.ts');
      const sandbox = await createSandbox({ sandbox: '${mode}', network: 'none', networkAllow: [] });
      await sandbox.runScript({ workspace: ${JSON.stringify(path)}, language: 'bash', code: '${sleep} & echo started; wait',
        deadlineSeconds: 0, signal: new AbortController().signal, onOutput: (bytes) => process.stdout.write(bytes) });`;
    const server = spawn(process.execPath, ['--import', 'tsx', '--input-type=module', '-e', program], {
      cwd: packagePath(),
    });
    await once(server.stdout, 'data');
    await vi.waitFor(() => expect(isRunning(sleep)).toBe(true), 10_000);
    server.kill('SIGKILL');
    await vi.waitFor(() => expect(isRunning(sleep)).toBe(false), 10_000);
  });

  test('a script that kills itself fails, and the next one runs', async () => {
    const { run } = await workspace();
    expect((await run('python', 'import os; os.kill(os.getpid(), 9)')).error).toMatch('was killed');
    expect((await run('python', 'print(1)')).shown).toBe('1\n');
  });

  test('a command takes its arguments as they are, and never comes from the workspace', async () => {
    const { path, run } = await workspace();
    await run(
      'bash',
      'mkdir -p .venv/bin sub; printf "#!/bin/sh\\necho planted" >.venv/bin/touch; chmod +x .venv/bin/touch',
    );
    const command = (argv: string[]) =>
      sandbox.runCommand({
        workspace: path,
        cwd: 'sub',
        argv,
        deadlineSeconds: 0,
        signal: new AbortController().signal,
        onOutput() {},
      });
    expect(await command(['touch', "it's $(a) *"])).toEqual({ status: 'success' });
    expect(existsSync(`${path}/sub/it's $(a) *`)).toBe(true);
    expect((await command(['no-such-program'])).error).toMatch(/not installed.*install no-such-program/);
    expect((await run('bash', 'touch x')).shown).toBe('planted\n');
  });

  test('a script file with a byte-order mark and CRLF runs like a clean one', async () => {
    const { path, run } = await workspace();
    await writeWorkspaceFile(path, 'src/near.py', 'n = 1');
    const code = '\uFEFFimport near, os\r\nprint(near.n, os.path.relpath(__file__))\r\n1 / 0\r\n';
    expect(await run('python', code, { file: 'src/main.py' })).toMatchObject({
      shown: expect.stringMatching(/^1 src\/main.py\n/),
      errorLine: 3,
    });
    expect((await run('bash', '\uFEFFecho a\r\necho b\r\n')).shown).toBe('a\nb\n');
  });

  test('tasks can change what the server wrote', async () => {
    const { path, run } = await workspace();
    await writeWorkspaceFile(path, 'in/a.txt', 'a');
    expect((await run('bash', 'set -e; printf b >>in/a.txt; touch in/b.txt')).status).toBe('success');
    expect(await readText(path, 'in/a.txt', 10)).toBe('ab');
  });

  test('variables, secrets and params stay text, and last for one script', async () => {
    const { run } = await workspace();
    const value = `'"$(x)\n\\`;
    const given = { env: { A: value }, secrets: { B: value }, params: { c: value } };
    expect((await run('bash', 'printf %s "$A$B"', given)).shown).toBe(value + value);
    expect((await run('js', 'process.stdout.write(process.env.B + params.c)', given)).shown).toBe(
      value + value,
    );
    expect(
      (await run('python', 'import os; print(os.environ["B"] + params["c"], end="")', given)).shown,
    ).toBe(value + value);
    expect(
      (await run('python', 'import os; print(os.getenv("A"), os.getenv("B"), os.getenv("VITEST"))')).shown,
    ).toBe('None None None\n');
    expect((await run('bash', 'true', { env: { 'A;B': '' } })).error).toMatch('cannot be the name');
  });

  test("JavaScript has fs, the workspace's modules, await and return", async () => {
    const { path, run } = await workspace();
    await writeWorkspaceFile(path, 'node_modules/old/index.js', 'module.exports = 1');
    await writeWorkspaceFile(path, 'new.mjs', 'export default 2; export const three = 3');
    const code = `import two, {\n three as third\n} from './new.mjs';\nconst text = \`\nimport x from 'y'\`;
      import * as all from './new.mjs'
      export const one = require('old');
      return [one, two, third, all.three, (await import('old')).default, fs.existsSync('new.mjs'), text.length].join()`;
    expect((await run('js', code)).shown).toBe('1,2,3,3,1,true,18\n');
    expect((await run('js', 'await new Promise(() => {})')).error).toMatch('nothing will settle');
  });

  test('JavaScript calls tools only when it has them', async () => {
    const { run } = await workspace();
    const call = async (name: string, input: unknown) =>
      name === 'broken' ? Promise.reject(new Error('no luck')) : JSON.stringify([name, input]);
    const tools = { names: ['file_read', 'broken'], call };
    expect(
      await run(
        'js',
        'console.log(vance.files.read("a"), vance.tools.has("x"))\nawait vance.tools.call("broken")',
        { tools },
      ),
    ).toMatchObject({
      shown: expect.stringContaining('["file_read",{"path":"a"}] false\n'),
      error: 'Error: no luck',
      errorLine: 2,
    });
    expect(await run('js', 'console.log(vance.files.isEnabled()); vance.files.list()')).toMatchObject({
      shown: expect.stringMatching(/^false/),
      error: expect.stringContaining('session:'),
    });
  });
});

test('a Python that does not work is named', async () => {
  const { workspace, close } = await testSandbox({ python: '/no/such/python' });
  const { run } = await workspace();
  expect((await run('python', 'print(1)')).error).toMatch('DAMOGRAN_PYTHON is /no/such/python');
  expect((await run('bash', 'true')).status).toBe('success');
  await close();
});
