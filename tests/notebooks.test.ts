import { afterAll, beforeAll, expect, test } from 'vitest';
import { block, page } from './pages';
import { startTestServer, type TestPerson, type TestServer } from './server';
import { zipOf } from './zip';

let server: TestServer;
let me: TestPerson;
beforeAll(async () => {
  server = await startTestServer();
  me = await server.addPerson('owner');
  await me.write('app/_app.yaml', '$meta: { kind: application, app: workbook }\n');
});
afterAll(() => server.close());

const PNG = Buffer.from('\x89PNG not much of a picture', 'latin1').toString('base64');
const printed = { output_type: 'stream', name: 'stdout', text: ['stored\n'] };
const picture = { output_type: 'display_data', data: { 'image/png': PNG }, metadata: {} };
const notebook = JSON.stringify({
  nbformat: 4,
  cells: [
    {
      cell_type: 'markdown',
      source: '# Tides\n\n![](attachment:a.png)',
      attachments: { 'a.png': { 'image/png': PNG } },
    },
    { cell_type: 'code', source: 'name = open("in.txt").read()', outputs: [printed, picture] },
    { cell_type: 'code', source: '%%writefile out.txt\n"a"\n', outputs: [] },
    { cell_type: 'code', source: '%env N=2\nfor _ in [1]:\n    !echo {name} $N; cat out.txt', outputs: [] },
  ],
});
const importAs = (path: string, content: string) =>
  me.json('POST', `/projects/${me.projectId}/import/${path}`, content);
const exported = async (path: string, query: string, who = me) =>
  (await who.rest('GET', `/projects/${me.projectId}/export/${path}?${query}`)).text();

test('a notebook comes in with its outputs, goes out with them, and runs', async () => {
  await me.write('app/part/in.txt', 'moon');
  const { path } = await importAs('app/part/tides.ipynb', notebook);
  expect([path, (await importAs('app/part/tides.ipynb', `\uFEFF${notebook}`)).path]).toEqual([
    'app/part/tides.workpage.md',
    'app/part/tides-2.workpage.md',
  ]);
  const { cells } = JSON.parse(await exported(path, 'format=ipynb'));
  expect(cells[0].attachments).toEqual({ 'image-1': { 'image/png': PNG } });
  expect(cells[1]).toMatchObject({ source: ['name = open("in.txt").read()'], outputs: [printed, picture] });
  expect((await me.runBlock(path, { until: true })).blocks[2].tasks[0].log).toBe('moon 2\n"a"\n');
  await expect(importAs('app/bad.ipynb', '{')).rejects.toThrow(/400.*not a notebook/);
});

test("a runbook's shell keeps its folder and variables from step to step", async () => {
  const { path } = await importAs(
    'app/steps.md',
    '```sh\nmkdir -p in; cd in; A=1\n```\n\n```sh\necho $A $(basename $PWD)\n```\n',
  );
  expect((await me.runBlock(path, { until: true })).blocks[1].tasks[0].log).toBe('1 in\n');
});

test("a zip's notebooks become pages, and one that cannot be read stays a file", async () => {
  const zip = await zipOf({ 'a.ipynb': notebook, 'in.txt': 'sun', 'bad.ipynb': '{', 'b.md': '[A](a.ipynb)' });
  const { folder, notes } = await me.json('POST', `/projects/${me.projectId}/apps?title=Zipped`, zip);
  expect(notes).toEqual([expect.stringContaining('bad.ipynb did not become a page')]);
  expect([await me.read(`${folder}/bad.ipynb`), await me.read(`${folder}/b.workpage.md`)]).toEqual([
    '{',
    '[A](vance:a.workpage.md)',
  ]);
  expect(await exported(`${folder}/a.workpage.md`, 'format=html')).toContain(
    `src="data:image/png;base64,${PNG}"`,
  );
  expect((await me.runBlock(`${folder}/a.workpage.md`, { until: true })).blocks[2].tasks[0].log).toContain(
    'sun',
  );
});

test('HTML holds what the reader may see, with or without code, and nothing that runs or loads', async () => {
  const markup =
    '<b onclick="x()">bold</b><script>x()</script><img src="https://example.com/a.png"><a href="javascript:x()">a</a>';
  const path = 'app/report.workpage.md';
  await me.write('private.txt', 'top secret');
  const files = `echo '${markup}' | tee a.html; printf 'n,m\\n1,<i>\\n' > a.csv; echo '{"chart":{"chartType":"bar"},"series":[{"data":[["a",1]]}]}' > c.json`;
  const outputs = ['a.html', { path: 'a.csv', as: 'records' }, { path: 'c.json', as: 'chart' }];
  await me.write(
    path,
    page(
      '---\ntitle: </title><script>x()</script>\nparams: { who: "<u>" }\n---',
      `${markup} $x^2$ <textarea>`,
      '```vance-embed\nuri: vance:/private.txt\n```',
      block('bash', `${files} # the code`, { task: { outputs } }),
      block('python', 'print("before"); 1 / 0 # the code'),
    ),
  );
  await me.runBlock(path, { until: true });
  const viewer = await server.addPerson('viewer');
  await me.share(viewer.email, 'viewer', 'app');
  const [whole, bare] = [
    await exported(path, 'format=html'),
    await exported(path, 'format=html&code=false', viewer),
  ];
  for (const html of [whole, bare]) {
    expect(html).not.toMatch(/<script|<textarea|<[^<>]*(onclick=|javascript:|src="http)/);
    for (const part of [
      '<b>bold</b>',
      '<math',
      '<td>&#60;i&#62;</td>',
      'data:image/svg+xml',
      '<pre>before',
      'ZeroDivisionError',
      '<dd>&#60;u&#62;',
    ])
      expect(html).toContain(part);
  }
  expect([whole, bare].map((html) => [html.includes('the code'), html.includes('top secret')])).toEqual([
    [true, true],
    [false, false],
  ]);
});

test("a Markdown output brings its pictures: the run's copies, and the workspace's for who may read those", async () => {
  const path = 'app/pictures.workpage.md';
  const script = `mkdir -p out; printf kept > 'out/a é.png'; printf loose > b.png
    echo '![a](a%20é.png) ![b](../b.png) ![gone](c.png)' > out/r.md`;
  await me.write(
    path,
    page(
      block('bash', script, { task: { outputs: ['out/r.md', 'out/a é.png'] } }),
      block('bash', "printf later > 'out/a é.png'"),
    ),
  );
  await me.runBlock(path, { until: true });
  const viewer = await server.addPerson('reader');
  await me.share(viewer.email, 'viewer', 'app');
  const img = (content: string, alt: string) =>
    `<img src="data:image/png;base64,${btoa(content)}" alt="${alt}">`;
  const { cells } = JSON.parse(await exported(path, 'format=ipynb'));
  for (const html of [await exported(path, 'format=html'), cells.at(-2).outputs[0].data['text/html']])
    for (const part of [img('kept', 'a'), img('loose', 'b'), '[Image: gone]']) expect(html).toContain(part);
  const theirs = await exported(path, 'format=html', viewer);
  for (const part of [img('kept', 'a'), '[Image: b]']) expect(theirs).toContain(part);
});
