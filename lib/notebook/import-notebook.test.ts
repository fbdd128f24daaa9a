import fc from 'fast-check';
import { expect, test } from 'vitest';
import { parseManifest } from '@/lib/manifest/parse';
import { splitBlock } from '@/lib/manifest/script-block';
import { listFences } from '@/lib/workpage/fences';
import { readFrontMatter } from '@/lib/workpage/front-matter';
import { importNotebook } from './import-notebook';
import { storedText } from './stored-text';

const code = (source, outputs = []) => ({ cell_type: 'code', source, outputs });
const prose = (source, attachments?) => ({ cell_type: 'markdown', source, attachments });
const stream = (text) => ({ output_type: 'stream', name: 'stdout', text });

function imported(cells, language = 'python') {
  const assets: string[] = [];
  const { page, notes } = importNotebook(
    JSON.stringify({ nbformat: 4, metadata: { kernelspec: { language } }, cells }),
    {
      workspace: 'book',
      keep: (content, _, ending) => `vance:assets/${assets.push(content)}.${ending}`,
      neighbour: (path) => (path === 'in.csv' ? 'vance:in.csv' : undefined),
    },
  );
  const blocks = listFences(page).map(({ fence, source, managed }) => {
    const parsed = parseManifest(source);
    if (!parsed.ok) throw new Error(parsed.error.message);
    const outputs = managed && 'output' in managed ? managed.output : [];
    return { ...splitBlock(fence, source), manifest: parsed.manifest, outputs };
  });
  return { page, notes, assets, blocks };
}

const pieces = (...parts: string[]) =>
  fc
    .array(
      fc.oneof(
        fc.constantFrom(...parts, '\n', '\n', '\n\n', ' ', '    ', '\t'),
        fc.string({ unit: 'grapheme', maxLength: 2 }),
      ),
      { maxLength: 12 },
    )
    .map((all) => all.join(''));
const awkward = [
  '```',
  '````',
  '~~~',
  '$$',
  '<!--',
  '<pre>',
  '---',
  '- ',
  '> ',
  '#',
  '%',
  '$output:',
  '# generated',
  ': ',
  '"',
  '\\',
  '```vance-compose\n',
];

test('every cell and stored text comes through, whatever stands in the cells around it', () => {
  const cell = fc.oneof(
    fc
      .tuple(pieces(...awkward), fc.option(pieces(...awkward)))
      .map(([source, text]) => code(source, text === null ? [] : [stream(text)])),
    pieces(...awkward).map((source) => prose(source)),
    pieces(...awkward).map((source) => ({ cell_type: 'raw', source })),
  );
  fc.assert(
    fc.property(fc.array(cell, { maxLength: 6 }), (cells) => {
      const { page, blocks } = imported(cells, 'bash');
      const scripts = cells.filter((one) => one.cell_type === 'code');
      expect(readFrontMatter(page).variables).toBe(true);
      expect(blocks.map(({ script }) => script.trimEnd())).toEqual(
        scripts.map(({ source }) => source.trimEnd()),
      );
      expect(blocks.map(({ outputs }) => outputs.map(storedText))).toEqual(
        scripts.map(({ outputs }) => outputs.map(({ text }) => text)),
      );
      for (const { source } of cells.filter((one) => one.cell_type !== 'code'))
        for (const word of source.match(/\p{L}+/gu) ?? []) expect(page).toContain(word);
    }),
    { seed: 20260331, numRuns: 150 },
  );
});

test('pictures, tables, errors and attachments are kept', () => {
  const { page, assets, blocks } = imported([
    prose('![a](attachment:my%20plot.png) $$x$$\n\n$$a\nb$$', { 'my plot.png': { 'image/png': 'AAAA' } }),
    code('open("in.csv")', [
      stream(['a\n', '10%\r100%']),
      stream('\n'),
      { output_type: 'display_data', data: { 'text/plain': '<Figure>', 'image/png': 'BBBB' } },
      { output_type: 'execute_result', data: { 'text/plain': 'x', 'text/html': ['<table>', '</table>'] } },
      { output_type: 'error', ename: 'KeyError', evalue: '1', traceback: ['\x1b[31mKeyError\x1b[0m: 1'] },
    ]),
    code('open("in.csv")'),
  ]);
  expect(page).toContain('![a](vance:assets/1.png) $$x$$\n\n$$\na\nb\n$$');
  expect(assets).toEqual(['AAAA', 'BBBB', '<table></table>']);
  expect(blocks[0].outputs.map((output) => [output.kind, storedText(output)])).toEqual([
    ['text', 'a\n100%\n'],
    ['image', undefined],
    ['html', undefined],
    ['error', 'KeyError: 1'],
  ]);
  expect(blocks.map(({ manifest }) => manifest.import)).toEqual([
    [{ from: 'vance:in.csv', to: 'in.csv' }],
    [],
  ]);
});

test.each([
  ['!ls -l\n!pwd', 'ls -l\npwd'],
  ['%%bash\necho $HOME', 'echo $HOME'],
  ['%%time\nx = 1', 'x = 1'],
  ['%time x = 1', 'x = 1'],
  ['pip install polars', '# The workspace installs: polars'],
  ['len?', 'help(len)'],
  ['if x:\n    %matplotlib inline', 'if x:\n    pass  # Not needed here: %matplotlib inline'],
  ['found = !ls {x}', 'import subprocess\nfound = subprocess.getoutput("ls " + str(x)).splitlines()'],
  [
    `!echo $x $HOME | awk '{print $x}'`,
    `import subprocess\nsubprocess.run(["bash", "-c", "echo " + str(x) + " $HOME | awk '{print $x}'"]);`,
  ],
  ['y = (x\n  % 2\n  != 0)\n"""\n!ls\n%time\n"""', 'y = (x\n  % 2\n  != 0)\n"""\n!ls\n%time\n"""'],
  ['y = x % 2 != 0  # why?', 'y = x % 2 != 0  # why?'],
])('translates %j', (cell, script) => {
  const { blocks, notes } = imported([code('x = 1'), code(cell)]);
  expect([blocks[1].script, notes]).toEqual([script, []]);
});

test("a notebook that Python's json module wrote with NaN is read", () => {
  const source = '{"cells": [{"cell_type": "code", "source": "1", "metadata": {"x": NaN}}]}';
  const { page } = importNotebook(source, { workspace: 'w', keep: () => '', neighbour: () => undefined });
  expect(listFences(page)).toHaveLength(1);
});

test('packages go to the workspace, and other magics are flagged', () => {
  const { page, notes, blocks } = imported([
    code('%pip install -q "polars>=1"\nimport numpy'),
    code('%load_ext sql\nx = 1'),
    code('%%sql\nselect 1'),
  ]);
  expect(blocks[2].manifest.workspace.options.packages).toEqual(['polars>=1', 'numpy']);
  expect(notes).toEqual([
    expect.stringContaining('Cell 2: %load_ext sql'),
    expect.stringContaining('Cell 3: %%sql'),
  ]);
  expect(blocks[2].script).toBe('# Not translated:\n# %%sql\n# select 1');
  expect(page.match(/severity: warn/g)).toHaveLength(2);
});

test.each([
  ['', 'empty'],
  ['{"cells": [', 'not valid JSON'],
  ['<!doctype html>', 'web page'],
  ['null', 'not a notebook'],
  ['{"nbformat": 3, "worksheets": []}', 'format 3'],
  ['{"cells": [{"cell_type": "code", "source": 1}]}', 'cells[0].source'],
  ['{"cells": [], "metadata": {"kernelspec": {"language": "julia"}}}', 'julia'],
])('refuses %j', (source, reason) => {
  expect(() =>
    importNotebook(source, { workspace: 'w', keep: () => '', neighbour: () => undefined }),
  ).toThrow(reason);
});
