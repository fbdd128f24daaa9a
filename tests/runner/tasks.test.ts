import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, it } from 'vitest';
import { code, exec, has, startRunner } from './kit';

const { app } = await startRunner();

const importing = (files: Record<string, string>) => ({
  import: Object.keys(files).map((path) => ({ from: `vance:${path}`, to: path })),
});

it('runs a script file that was saved on Windows', async () => {
  const files = { 'job/main.py': '\uFEFFprint("""a\r\nb""" == "a\\nb")\r\n' };
  expect(
    await app(files).printed({ ...importing(files), tasks: [{ type: 'python', script: 'job/main.py' }] }),
  ).toBe('True');
});

describe('js', () => {
  it('has no tools without a session', async () => {
    const script = code(
      'js',
      'console.log(JSON.stringify([vance.files.isEnabled(), await vance.tools.list()]))',
    );
    expect(await app().printed(script)).toBe('[false,[]]');
    expect(await app().printed({ session: { enabled: false }, ...script })).toBe('[false,[]]');
  });

  it('reads, writes, lists and runs commands under a session', async () => {
    const script = `
      await vance.files.write('notes/a.txt', 'é');
      const ran = await vance.tools.call('exec_run', { command: 'cat notes/a.txt' });
      const listed = await vance.tools.call('file_list', { path: 'notes' });
      console.log(await vance.files.read('notes/a.txt'), ran.status, ran.output, listed[0].name);
      try { await vance.files.read('../workspace.json'); } catch (error) { console.log(error.message); }`;
    expect(await app().printed({ session: {}, ...code('js', script) })).toBe(
      'é success é a.txt\n"../workspace.json" is outside the workspace.',
    );
  });
});

it.skipIf(!has('Rscript'))(
  'gives R its parameters with their types, and text as text (needs R)',
  async () => {
    const params = { who: '"); stop("x \\ é\nsecond line', count: 1e21, loud: true };
    const script = 'cat(sapply(params, class), params$count, params$who, Sys.getenv("PARAM_WHO"), sep = "|")';
    expect(await app().printed(code('r', script), { params })).toBe(
      `character|numeric|logical|1e+21|${params.who}|${params.who}`,
    );
  },
);

it.skipIf(!has('Rscript'))('shows the files that R wrote or changed (needs R)', async () => {
  const { run, printed } = app();
  await printed(exec('echo 1 > old.txt; echo 1 > changed.txt'));
  const script =
    'for (name in c("changed.txt", "new.csv", "z.csv")) writeLines("22", name)\ndir.create("sub")';
  const { tasks } = await run(code('r', script, { outputs: [{ path: 'z.csv', as: 'records' }] }));
  expect(tasks[0]?.outputs).toMatchObject([
    { path: 'z.csv', kind: 'records' },
    { path: 'changed.txt' },
    { path: 'new.csv' },
  ]);
});

describe.skipIf(!has('pdflatex'))('tex-task (needs LaTeX)', () => {
  const article = (body: string, preamble = '') =>
    `\\documentclass{article}${preamble}\n\\begin{document}\n${body}\n\\end{document}\n`;
  const book = '@book{tides, author={The Harbour Office}, title={Tides}, publisher={Quay}, year=1990}';
  const cites = '\\cite{tides}\\bibliographystyle{plain}\\bibliography{refs}';

  it('settles references, citations and the index, in a folder with a space', async () => {
    const body = `\\tableofcontents\\section{A}\\label{a} See \\ref{a}\\index{see}. ${cites}\\printindex`;
    const files = {
      'my paper/the draft.tex': article(body, '\\usepackage{makeidx}\\makeindex'),
      'my paper/refs.bib': book,
    };
    const { run, kept } = app(files);
    const tasks = [{ type: 'tex-task', main: 'my paper/the draft.tex', output: 'out/paper.pdf' }];
    const [task] = (await run({ ...importing(files), tasks })).tasks;
    expect(task).toMatchObject({
      status: 'success',
      outputs: [{ path: 'out/paper.pdf', mime: 'application/pdf' }],
    });
    expect(task?.log).toMatch(/pass 3.*\.bbl.*\.ind/s);
    expect(task?.log).not.toMatch(/undefined|Rerun/);
    expect([...kept.values()][0]?.toString('latin1', 0, 5)).toBe('%PDF-');
    expect((await run({ tasks })).tasks[0]?.log).not.toContain('pass 2');
  });

  it.each([
    [
      { 'main.tex': article('\\input{part}'), 'part.tex': 'Fine.\nNot \\nosuchmacro{} fine.' },
      'part.tex, line 2: Undefined control sequence \\nosuchmacro.',
    ],
    [
      { 'main.tex': article('x', '\\usepackage{nosuchpackage}') },
      "LaTeX Error: File `nosuchpackage.sty' not found.",
    ],
    [
      { 'main.tex': article(cites), 'refs.bib': '\n@book{tides, title={A} year=1}' },
      'refs.bib, line 2: I was expecting',
    ],
    [{ 'main.tex': article('') }, 'has no pages'],
    [{ 'other.tex': '' }, '"main.tex" does not exist'],
  ])('names the first error, and works once it is mended: %#', async (files, words) => {
    const { run, printed, documents } = app(files);
    const tasks = [{ type: 'tex-task' }];
    expect((await run({ ...importing(files), tasks })).error).toContain(words);
    documents.set('main.tex', Buffer.from(article('Mended')));
    expect(await printed({ ...importing({ 'main.tex': '' }), tasks })).toContain('Output written');
  });

  it('only warns of a citation that is not in the database', async () => {
    const files = { 'main.tex': article(`\\cite{absent}${cites}`), 'refs.bib': book };
    expect(await app(files).printed({ ...importing(files), tasks: [{ type: 'tex-task' }] })).toContain(
      "Citation `absent'",
    );
  });

  it('runs no shell command', async () => {
    const files = {
      'main.tex': article('\\immediate\\write18{touch escaped}\\typeout{escape: \\the\\pdfshellescape}x'),
    };
    const { printed, folder } = app(files);
    expect(await printed({ ...importing(files), tasks: [{ type: 'tex-task' }] })).toContain('escape: 0');
    expect(existsSync(join(folder, 'escaped'))).toBe(false);
  });

  it('times out on an endless document', async () => {
    const files = { 'main.tex': article('\\def\\again{\\again}\\again') };
    const result = await app(files).run({
      ...importing(files),
      tasks: [{ type: 'tex-task', deadlineSeconds: 0.5 }],
    });
    expect(result.status).toBe('timed_out');
  });
});
