import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, it } from 'vitest';
import { code, exec, has, startRunner } from './kit';

const { app } = await startRunner();
const on = (type: string, more: object = {}) => ({ state: [{ type, ...more }] });
const status = (more: object = {}) => ({ tasks: [{ type: 'state-status', ...more }] });
const count = code('python', 'state["n"] = state.get("n", 0) + 1\nprint(state["n"])');
const fiveLines = 'a = 1\nb = 2\nc = 3\nd = 4\ne = 5\n';

it('is off until it is set up, lasts, and belongs to one document', async () => {
  const { run, printed } = app();
  expect((await run(count)).error).toContain('NameError');
  expect(await printed({ ...on('python'), tasks: [...count.tasks, ...count.tasks] })).toBe('2');
  expect(await printed({ ...on('python'), ...count }, { stateKey: 'other' })).toBe('1');
  expect(await printed(count)).toBe('3');
  expect(await printed({ ...on('python', { init: true }), ...count })).toBe('1');
  expect(await printed({ state: [{ delete: true }], ...status() })).toBe('This document has no state.');
  expect(await printed(count, { stateKey: 'other' })).toBe('2');
});

it('applies operations in order, and shows them', async () => {
  const { printed } = app();
  const state = [
    { type: 'js', footer: 'dropped' },
    { delete: true },
    { type: 'python', init: true, header: 'print("in")', footer: 'print("out")' },
  ];
  expect(await printed({ state, ...count })).toBe('in\n1\nout');
  expect(await printed(status())).toMatch(
    /^python:\n {2}cache.json, \d+ bytes, \d{4}-.*\n {2}footer, 12 bytes.*\n {2}header, 11 bytes.*$/,
  );
  expect(await printed(status({ mode: 'header' }))).toBe('python:\nprint("in")');
  expect(await printed(status({ mode: 'cache', for: 'python' }))).toMatch(/"n": ?1/);
  expect(await printed(status({ for: 'r' }))).toBe('This document has no r state.');
});

it('is refused for a manifest that is no document', async () => {
  expect((await app().run(on('python'), { stateKey: null })).error).toContain('State belongs to a document');
});

it('names a value that it cannot hold, and stays as it was', async () => {
  const { run, printed } = app();
  await printed({ ...on('python'), ...count });
  const result = await run(code('python', 'state["n"] = 50\nstate["seen"] = {1, 2}'));
  expect(result).toMatchObject({ status: 'failure', error: expect.stringContaining('seen') });
  expect(await printed(count)).toBe('2');
});

it('is saved when the script exits early with 0', async () => {
  const { printed } = app();
  await printed({ ...on('python'), ...code('python', 'import sys\nstate["n"] = 7\nsys.exit(0)') });
  await printed({ ...on('exec'), ...exec('N=8; exit 0') });
  expect([await printed(count), await printed(exec('echo $N'))]).toEqual(['8', '8']);
});

it('carries a changed PATH, and never a secret', async () => {
  const { printed, folder } = app({}, { key: 'opensesame' });
  await printed({
    ...on('exec'),
    ...exec('PATH=/tools:$PATH; X=$TOKEN; Y="Bearer $TOKEN"', { secrets: { TOKEN: 'key' } }),
  });
  expect(await printed(exec('echo $PATH'))).toMatch(/^\/tools:/);
  expect(readFileSync(join(folder, '_damogran-state/page/exec/cache.env'), 'utf8')).not.toContain(
    'opensesame',
  );
});

it("keeps a failing script's exit code, whatever the footer does", async () => {
  const result = await app().run({ ...on('exec', { footer: 'true' }), ...exec('ls no-such-dir') });
  expect(result).toMatchObject({ status: 'failure', error: expect.stringMatching(/\b2\b/) });
});

it('gives JavaScript the same values back', async () => {
  const { printed } = app();
  await printed({ ...on('js'), ...code('js', 'state.v = { small: 0.00001234, list: [1, "</é>", null] }') });
  expect(await printed(code('js', 'console.log(JSON.stringify(state))'))).toBe(
    '{"v":{"small":0.00001234,"list":[1,"</é>",null]}}',
  );
});

it.skipIf(!has('Rscript'))('gives R the same values back (needs R)', async () => {
  const { printed } = app();
  await printed({ ...on('r'), ...code('r', 'state$small <- 0.00001234\nstate$third <- 1/3') });
  expect(
    await printed(code('r', 'cat(identical(state$small, 0.00001234), identical(state$third, 1/3))')),
  ).toBe('TRUE TRUE');
});

it.skipIf(!has('Rscript'))('outlasts an R script that empties its environment (needs R)', async () => {
  const { printed } = app();
  await printed({ ...on('r'), ...code('r', 'state$n <- 1') });
  await printed(code('r', 'rm(list = ls())'));
  await printed(code('r', 'rm(list = ls()); state$n <- state$n + params$step'), { params: { step: 2 } });
  expect(await printed(code('r', 'cat(state$n)'))).toBe('3');
});

it.for([
  ['python', 'x = 1\nraise ValueError("no rows")'],
  ['js', 'let x = 1\nthrow new Error("no rows")'],
  ['r', 'x <- 1\nstop("no rows")'],
])("reports the person's own line under a %s header", async ([type, script], { skip }) => {
  skip(type === 'r' && !has('Rscript'), 'needs R');
  const header = type === 'js' ? fiveLines.replace(/^\w/gm, 'const $&') : fiveLines;
  const { tasks } = await app().run({ ...on(type!, { header }), ...code(type!, script!) });
  expect(tasks).toMatchObject([
    { status: 'failure', errorLine: 2, error: expect.stringContaining('no rows') },
  ]);
});
