import { afterAll, describe, expect, test } from 'vitest';
import { createWorkspace, readText, removeWorkspace, writeWorkspaceFile } from './files';
import { createPool } from './pool';
import { hasPythonPackage, testSandbox } from './testing';

const { sandbox, workspace, close, confined } = await testSandbox();
afterAll(close);

const hasPandas = hasPythonPackage('pandas');

describe('a warm Python behaves like a new one', () => {
  const FILES = `import gzip, csv, helper
plain = open("plain", "w"); plain.write("kept")
packed = gzip.open("packed.gz", "wt"); packed.write("kept")
ring = [open("ring", "w")]; ring.append(ring); ring[0].write("kept")
helper.log.write("kept")`;

  test.each([
    ['unclosed files', FILES, 'cat plain ring log; gzip -dc packed.gz; rm plain ring log packed.gz'],
    [
      'threads',
      'import threading, time\nthreading.Thread(target=lambda: (time.sleep(0.05), print("late"))).start()',
      '',
    ],
    [
      'thread pools',
      'from concurrent.futures import ThreadPoolExecutor as P\nP().submit(print, "pooled")',
      '',
    ],
    [
      'exit handlers',
      'import atexit\natexit.register(print, "bye")\nclass A:\n  def __del__(self): print("gone")\na = A()',
      '',
    ],
    [
      'the main module',
      'import pickle, sys\nclass A: pass\nprint(__name__, type(pickle.loads(pickle.dumps(A()))), sys.stdin.read())',
      '',
    ],
    ...['fork', 'spawn'].map((method) => [
      `multiprocessing by ${method}`,
      `import multiprocessing as m\ndef f(x): return x * x\nif __name__ == "__main__":\n  with m.get_context("${method}").Pool(1) as p: print(p.map(f, [2, 3]))`,
      '',
    ]),
  ])('%s', async (_, code, after) => {
    const { path, run } = await workspace();
    await writeWorkspaceFile(path, 'helper.py', 'log = open("log", "w")');
    await writeWorkspaceFile(path, 'plain_script.py', code);
    const cold = (await run('bash', `python3 plain_script.py; ${after}`)).shown;
    await run('python', 'pass');
    const warm = (await run('python', code)).shown + (await run('bash', after)).shown;
    expect(warm).toMatch(/\w/);
    expect(warm).not.toContain('Error');
    // Whether a file in a cycle is flushed is left to chance by Python itself.
    expect(warm).toBe(code === FILES ? 'kept'.repeat(4) : cold);
  });

  test('nothing is left over from the script before', async () => {
    const { run } = await workspace();
    await run('python', 'import os, json, tempfile\nx = json.x = os.environ["X"] = "1"\ntempfile.mkstemp()');
    await run('python', 'import os, json, tempfile\nx = json.x = 1\nos.umask(0o777); os.chdir("/")');
    await run('python', 'import tempfile; tempfile.mkstemp()');
    const code =
      'import os, json, tempfile\nprint("x" in globals(), hasattr(json, "x"), os.getenv("X"), os.listdir(tempfile.gettempdir()), os.listdir())';
    expect((await run('python', code)).shown).toBe('False False None [] []\n');
  });

  test('an edited module is read again', async () => {
    const { path, run } = await workspace();
    for (const n of [1, 2]) {
      await writeWorkspaceFile(path, 'mine.py', `n = ${n}`);
      expect((await run('python', 'import mine; print(mine.n)')).shown).toBe(`${n}\n`);
    }
  });

  test('a new virtual environment, and a library that was upgraded in it, are used', async () => {
    const { run } = await workspace();
    await run('python', 'pass');
    await run('bash', 'python3 -m venv --without-pip .venv');
    for (const version of [1, 2]) {
      await run(
        'bash',
        `cd .venv/lib/*/site-packages; rm -rf yaml; mkdir yaml; echo "v = ${version}" >yaml/__init__.py`,
      );
      expect((await run('python', 'import yaml\nprint(yaml.v)')).shown).toBe(`${version}\n`);
    }
  });

  test('variables that Python reads as it starts take effect, for that script only', async () => {
    const { path, run } = await workspace();
    await writeWorkspaceFile(path, 'src/deep.py', 'print("found")');
    await run('python', 'pass');
    expect((await run('python', 'import deep', { env: { PYTHONPATH: 'src' } })).shown).toBe('found\n');
    expect((await run('python', 'import deep')).error).toMatch('ModuleNotFoundError');
  });

  test('a workspace that was made again is the one that is written to', async () => {
    const { path, run } = await workspace();
    await run('python', 'pass');
    await removeWorkspace(path);
    await createWorkspace(path);
    await run('python', 'open("new", "w").write("x")');
    expect(await readText(path, 'new', 1)).toBe('x');
  });

  test.skipIf(!hasPandas)(
    'with pandas: random numbers differ, and own modules and settings come first',
    async () => {
      const { path, run } = await workspace();
      const code =
        'import random, numpy, pandas\nprint(random.random(), numpy.random.rand(), pandas.Series(range(10**6)).sample().iloc[0])';
      const numbers = [await run('python', code), await run('python', code)].flatMap(({ shown }) =>
        shown.trim().split(' '),
      );
      expect(new Set(numbers.map(Number)).size).toBe(6);
      const prepared =
        'import os, sys\nos.environ["OMP_NUM_THREADS"] = "1"\nprint("numpy" in sys.modules)\nimport numpy';
      expect((await run('python', prepared)).shown).toBe('False\n');
      await writeWorkspaceFile(path, 'pandas.py', 'print("mine")');
      expect((await run('python', 'import pandas')).shown).toBe('mine\n');
    },
  );
});

test.skipIf(!hasPandas || !confined)('with pandas, warming loads libraries and runs no code', async () => {
  const { path, run } = await workspace();
  sandbox.warm(path, [{ language: 'python', code: 'import pandas as pd\nopen("ran", "w")' }]);
  expect((await run('python', 'import os, sys; print("pandas" in sys.modules, os.listdir())')).shown).toBe(
    'True []\n',
  );
});

test('idle boxes are dropped, oldest first, for memory and for age', async () => {
  const dropped: string[] = [];
  const pool = createPool({
    identify: async () => '',
    start: async ({ workspace }) => ({ dispose: async () => dropped.push(workspace) }) as never,
  });
  for (const workspace of ['a', 'b', 'c', 'a']) pool.prepare({ workspace, language: 'bash' });
  await pool.sweep();
  expect(dropped).toEqual([]);
  await pool.sweep(Date.now(), 150 * 2 ** 20);
  expect(dropped).toEqual(['b']);
  await pool.sweep(Date.now() + 3_600_000);
  expect(dropped).toEqual(['b', 'a', 'c']);
});
