import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, it } from 'vitest';
import { inOrder } from '@/lib/runs/in-order';
import { readFrame } from '@/server/sandbox/frame';
import { hasPythonPackage } from '@/server/sandbox/testing';
import { code, has, startRunner } from './kit';

const { app, runner } = await startRunner();
const hasPandas = hasPythonPackage('pandas');
const HTML = 'class H:\n  def __init__(s, t): s.t = t\n  def _repr_html_(s): return s.t\n';
const TOKEN = 'a-long-token-value';
const withToken = { secrets: { T: 'token' } };

describe('rich results', () => {
  it('come in order with the text, masked, and stay when the task then fails', async () => {
    const { run, kept, folder } = app({}, { token: TOKEN });
    const script = `${HTML}import os\nprint("one", end="")\ndisplay(H(os.environ["T"]), H("b"))\nprint("two")\nraise ValueError(os.environ["T"])`;
    const [task] = (await run(code('python', script, withToken))).tasks;
    if (!task) throw new Error('no task');
    const parts = inOrder(task.log, task.outputs).map((part) =>
      typeof part === 'string' ? part : `<${kept.get(part.blob?.hash ?? '')}>`,
    );
    expect(parts).toEqual(['one\n', '<***>', '<b>', expect.stringMatching(/^two\nTraceback/)]);
    expect(readFileSync(join(folder, task.outputs[0]?.path ?? ''), 'utf8')).toBe('***');
    expect(task.traceback).toMatchObject({ name: 'ValueError', message: '***' });
  });

  it.skipIf(!hasPandas)(
    'keep a small frame as records and a large one by column (needs pandas)',
    async () => {
      const { run, kept } = app({}, { token: TOKEN });
      const script = `import os, pandas as pd
f = pd.DataFrame({"t": os.environ.get("T", "x"), "n": range(50_000), "d": pd.Timestamp("2024-03-01")})
display(f.head(1), f)`;
      for (const [more, text] of [
        [withToken, '***'],
        [{}, 'x'],
      ] as const) {
        const outputs = (await run(code('python', script, more))).tasks[0]?.outputs ?? [];
        const [small, large] = outputs.map(({ blob }) => kept.get(blob?.hash ?? '') as Buffer);
        expect(JSON.parse(String(small)).items).toEqual([{ t: text, n: 0, d: '2024-03-01' }]);
        expect(
          readFrame(large as Buffer)
            .columns.slice(0, 2)
            .map(({ at }) => at(49_999)),
        ).toEqual([text, 49_999]);
      }
    },
  );
});

it.skipIf(!has('Rscript'))('shows a plot of R once (needs R)', async () => {
  const { tasks } = await app().run(code('r', 'plot(1:3)'));
  expect(tasks[0]?.outputs).toMatchObject([{ kind: 'image', mime: 'image/png' }]);
});

it.skipIf(!has('Rscript'))('shows the plots of R in order with its text (needs R)', async () => {
  const { run } = app();
  async function order(script: string) {
    const { tasks, error } = await run(code('r', script));
    expect(error).toBeUndefined();
    const parts = tasks.flatMap(({ log, outputs }) => inOrder(log, outputs));
    return parts.map((part) => (typeof part === 'string' ? part.trim() : 'plot')).join(', ');
  }
  const drawn = 'grid::grid.newpage(); grid::grid.rect(); message("c")';
  expect(await order(`plot(1); cat("a"); cat("b"); plot(2); lines(2); 1; ${drawn}`)).toBe(
    'plot, ab, plot, [1] 1, plot, c',
  );
  expect(await order('for (n in 1:2) { cat(n); plot(n); if (n) cat("a"); lines(n) }; cat("b")')).toBe(
    '1a, plot, 2a, plot, b',
  );
  // A plot that is not finished waits for the rest of it.
  expect(await order('plot(1); cat("a"); abline(h = 1); cat("b")')).toBe('a, plot, b');
  expect(await order('par(mfrow = 1:2); plot(1); cat("a"); plot(2); cat("b")')).toBe('a, plot, b');
  expect(await order('more <- function() abline(h = 1); plot(1); cat("a"); more()')).toBe('plot, a, plot');
});

it.skipIf(!hasPythonPackage('tqdm'))('moves a tqdm bar, and keeps its last state (needs tqdm)', async () => {
  const { printed, seen } = app();
  const script = 'from tqdm.auto import tqdm\nfor _ in tqdm(range(3), mininterval=0): pass\nprint("done")';
  expect(await printed(code('python', script))).toMatch(/^100%[^\r\n]* 3\/3 [^\r\n]*\ndone$/);
  expect(seen.tail).toMatch(/ 1\/3 .*\r.* 2\/3 /s);
});

it('says how to install a missing module', async () => {
  const { error } = await app().run(code('python', 'import no_such_module'));
  expect(error).toMatch(/^ModuleNotFoundError.*\n.*pip install no_such_module$/);
});

it('says what takes the place of a habit from Jupyter', async () => {
  const { run } = app();
  expect((await run(code('python', '%matplotlib inline'))).error).toMatch(/^SyntaxError.*\nFigures are/);
  expect((await run(code('python', 'input()'))).error).toMatch(/^EOFError.*\n.*Add a parameter/);
});

describe('variables', () => {
  it('last until a fresh start, and a secret in one stays masked', async () => {
    const { printed, scope } = app({}, { token: TOKEN });
    const namespace = { name: 'page', fresh: false };
    await printed(code('python', 'import os; t = os.environ["T"]; n = 2', withToken), { namespace });
    expect(await printed(code('python', 'print(t); n + 1'), { namespace })).toBe('***\n3');
    expect(await runner.variables(scope, 'w', 'page')).toContainEqual({
      name: 't',
      type: 'str',
      summary: "'***'",
    });
    expect(await printed(code('python', '"n" in dir()'), { namespace: { ...namespace, fresh: true } })).toBe(
      'False',
    );
  });
});
