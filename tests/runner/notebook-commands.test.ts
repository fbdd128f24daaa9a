import { expect, it } from 'vitest';
import { block, page } from '../pages';
import { commandLine, has, scratchFolder } from './kit';

const scratch = scratchFolder();
const notebook = (language: string, ...cells: string[]) =>
  JSON.stringify({
    nbformat: 4,
    metadata: { kernelspec: { language } },
    cells: cells.map((source) => ({
      cell_type: 'code',
      source,
      outputs: [{ output_type: 'display_data', data: { 'text/html': '<b>stored</b>' } }],
    })),
  });

it('imports a notebook, runs it as Jupyter would, and exports it', async () => {
  const cells = ['x = open("data/in.txt").read()', 'type(x)', '[x * 20] * 2'];
  const { damogran, read } = commandLine(scratch, {
    'a.ipynb': notebook('python', ...cells),
    'data/in.txt': 'ab',
    'bad.ipynb': '[]',
  });
  expect((await damogran('import', 'a.ipynb', '-o', 'a.workpage.md')).code).toBe(0);
  const long = `'${'ab'.repeat(20)}'`;
  expect(await damogran('run', 'a.workpage.md')).toMatchObject({
    code: 0,
    out: `str\n[${long},\n ${long}]\n`,
  });
  await damogran('export', 'a.workpage.md', '--format', 'html', '--no-code', '-o', 'a.html');
  expect([read('a.html').includes('<b>stored</b>'), read('a.html').includes('in.txt')]).toEqual([
    true,
    false,
  ]);
  await damogran('export', 'a.workpage.md', '--format', 'ipynb', '-o', 'b.ipynb');
  expect(
    JSON.parse(read('b.ipynb'))
      .cells.slice(1)
      .map(({ source }) => source.join('')),
  ).toEqual(cells);

  const imported = read('a.workpage.md');
  expect(await damogran('import', 'bad.ipynb', '-o', 'a.workpage.md')).toMatchObject({
    code: 2,
    err: expect.stringContaining('not a notebook'),
  });
  expect((await damogran('export', 'a.workpage.md', '--format', 'html', '-o', 'a.workpage.md')).code).toBe(2);
  expect(read('a.workpage.md')).toBe(imported);
});

it.skipIf(!has('Rscript'))(
  "keeps an R notebook's objects and packages between blocks (needs R)",
  async () => {
    const cells = ['print(exists("x")); library(tools); x <- data.frame(a = "b.txt")', 'cat(file_ext(x$a))'];
    const { damogran } = commandLine(scratch, { 'a.ipynb': notebook('R', ...cells) });
    await damogran('import', 'a.ipynb', '-o', 'a.workpage.md');
    for (const _ of ['first', 'again'])
      expect(await damogran('run', 'a.workpage.md')).toMatchObject({
        code: 0,
        out: expect.stringMatching(/^\[1\] FALSE\ntxt/),
      });
  },
);

it('takes parameters, and exports the outputs that a run wrote', async () => {
  const outputs = [{ path: 'a.csv', as: 'records' }];
  const text = page(
    '---\nparams: { who: all, n: 1 }\n---',
    block('bash', 'printf "who,n\\n$PARAM_WHO,$PARAM_N\\n" > a.csv # ![a](a.png)', { task: { outputs } }),
  );
  const { damogran, read } = commandLine(scratch, { 'a.workpage.md': text });
  expect(await damogran('run', 'a.workpage.md', '--param', 'n=x')).toMatchObject({
    code: 2,
    err: expect.stringContaining('must be a number'),
  });
  expect(
    (await damogran('run', 'a.workpage.md', '--param', 'who=a=b', '--param', 'n=2', '--write')).code,
  ).toBe(0);
  expect((await damogran('export', 'a.workpage.md', '--format', 'html', '-o', 'a.html')).err).toBe('');
  expect(read('a.html')).toContain('<td>a=b</td><td class="number">2</td>');
});
