import { afterAll, expect, onTestFinished, test } from 'vitest';
import { FRAME_MIME, readFrame } from './frame';
import { hasPythonPackage, hasR, testSandbox } from './testing';

const { workspace, close } = await testSandbox();
const { run } = await workspace();
afterAll(close);

const show = (code: string) => run('python', code, { rich: true });

async function table(code: string, display = show) {
  const { results, shown } = await display(code);
  expect(shown).toBe(`[${FRAME_MIME}]\n`);
  const { rows, columns } = readFrame(results[0]!);
  return columns.map(({ name, type, at }) => [
    name,
    type,
    ...Array.from({ length: rows }, (_, row) => at(row)),
  ]);
}

test('results come in order with the printed text', async () => {
  const { shown, results } = await show(`class Note:
  def _repr_html_(self): return None
  def _repr_markdown_(self): return "# é"
print("a"); display(Note(), Note, 1); print("b")
"last"`);
  expect(shown).toBe("a\n[text/markdown]\n__main__.Note\n1\nb\n'last'\n");
  expect(String(results[0])).toBe('# é');
});

test('the last expression shows only when asked for, and not after a semicolon', async () => {
  expect((await run('python', '1 + 1')).shown).toBe('');
  expect((await show('1 + 1;')).shown).toBe('');
  expect((await show('import asyncio\nawait asyncio.sleep(0, 5)')).shown).toBe('5\n');
});

test.skipIf(!hasPythonPackage('matplotlib'))('matplotlib figures show once each', async () => {
  const { shown, results } = await show(
    'import matplotlib.pyplot as plt\nplt.plot([1]); plt.show(); print("a")\nplt.plot([2])',
  );
  expect(shown.replace(/^Matplotlib is building.*\n/, '')).toBe('[image/png]\na\n[image/png]\n');
  expect(results[1]!.toString('latin1', 1, 4)).toBe('PNG');
  expect((await show('import matplotlib.pyplot as plt\nfigure, axes = plt.subplots()\nfigure')).shown).toBe(
    '[image/png]\n',
  );
});

test.skipIf(!hasPythonPackage('pandas'))('a pandas frame keeps its types, gaps and index', async () => {
  const code = `import pandas as pd
pd.DataFrame({"n": pd.array([1, None], "Int64"), "id": [2**60 + 1, 1], "ok": [True, False], "s": ["é\\0", None], "e": ["", ""],
  "t": pd.to_datetime(["2024-02-29", None])}, index=pd.Index(["a", "b"], name="key"))`;
  expect(await table(code)).toEqual([
    ['key', 'text', 'a', 'b'],
    ['n', 'number', 1, null],
    ['id', 'text', '1152921504606846977', '1'],
    ['ok', 'boolean', true, false],
    ['s', 'text', 'é\ufffd', null],
    ['e', 'text', '', ''],
    ['t', 'datetime', Date.UTC(2024, 1, 29), null],
  ]);
  expect(await table('import pandas as pd\npd.Series([0.5], name="x")')).toEqual([['x', 'number', 0.5]]);
  expect(await table('import pandas as pd\npd.DataFrame({"a": [1], "b": ["x"]}).iloc[:0]')).toEqual([
    ['a', 'number'],
    ['b', 'text'],
  ]);
  expect(
    (
      await run('python', 'import pandas as pd\nstate["df"] = pd.DataFrame()', {
        state: { header: '', footer: '', cache: null },
      })
    ).error,
  ).toMatch("state['df'] is a DataFrame");
});

/** Debian has no polars, so it may belong to another Python. */
const python = process.env.POLARS_PYTHON || process.env.DAMOGRAN_PYTHON || undefined;

test.skipIf(!hasPythonPackage('polars', python))('a polars frame keeps its types and gaps', async () => {
  const other = await testSandbox({ python });
  onTestFinished(other.close);
  const { run } = await other.workspace();
  const code =
    'import polars as pl, datetime as d\npl.DataFrame({"n": [1, None], "s": [None, "x"], "ok": [None, True], "t": [d.datetime(2024, 2, 29), None]})';
  expect(await table(code, (source) => run('python', source, { rich: true }))).toEqual([
    ['n', 'number', 1, null],
    ['s', 'text', null, 'x'],
    ['ok', 'boolean', null, true],
    ['t', 'datetime', Date.UTC(2024, 1, 29), null],
  ]);
});

test('a damaged frame is refused', () => {
  const header = '{"rows":2,"columns":[{"name":"a","dtype":"f","type":"number","bytes":16}]}\n';
  for (const content of ['', 'text\n', `${header}short`])
    expect(() => readFrame(Buffer.from(content))).toThrow('damaged');
});

test.skipIf(!hasR)("R plots show, unless they go to the script's own file", async () => {
  const { shown, results } = await run('r', 'plot(1); lines(1)\nplot(2)\npdf("own.pdf"); plot(3)', {
    rich: true,
  });
  expect(shown).toBe('[image/png]\n[image/png]\n');
  expect(results.map((image) => image.toString('latin1', 1, 4))).toEqual(['PNG', 'PNG']);
});

test.skipIf(!hasPythonPackage('pandas'))("pandas' compiled frames count as the library's", async () => {
  const { traceback } = await show(
    'import pandas as pd\npd.DataFrame({"a": [1]}).columns._engine.get_loc("b")',
  );
  expect(traceback!.frames.length).toBeGreaterThan(1);
  expect(traceback!.frames.filter((frame) => !frame.library).map((frame) => frame.file)).toEqual(['<block>']);
});
