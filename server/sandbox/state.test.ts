import { afterAll, expect, test } from 'vitest';
import { hasR, testSandbox } from './testing';

const { workspace, close } = await testSandbox();
const { run } = await workspace();
afterAll(close);

const kept = (cache: string | null = null, header = '', footer = '') => ({
  state: { header, footer, cache },
});

test.each([
  [
    'python',
    'state["n"] = state.get("n", 0) + step\nimport sys; sys.exit(0)',
    'step = 0.1',
    'print(state["n"])',
  ],
  ['js', 'state.n = (state.n ?? 0) + step; process.exit(0)', 'const step = 0.1', 'return state.n'],
  ['bash', 'N=$((N + STEP)); trap true EXIT; exit 0', 'STEP=1', 'echo 0.$N'],
] as const)('%s keeps state over runs that exit early', async (language, code, header, show) => {
  const first = await run(language, code, kept(null, header));
  const second = await run(language, code, kept(first.cache, header));
  expect((await run(language, show, kept(second.cache))).shown).toBe('0.2\n');
});

test.each([
  ['python', 'x = 2', 'print(x)'],
  ['js', 'const x = 2; return;', 'console.log(x)'],
  ['bash', 'x=2', 'echo $x'],
] as const)("the %s footer sees the script's variables", async (language, code, footer) => {
  expect((await run(language, code, kept(null, '', footer))).shown).toBe('2\n');
});

test.each([
  ['python', 'state["seen"] = {"ids": {1}}', "state['seen']['ids'] is a set"],
  ['python', 'state["by_year"] = {2020: 1}', "state['by_year'] has the key 2020"],
  ['js', 'state.seen = [new Set()]', 'state.seen.0 is a Set'],
  ['js', 'state.mean = 0 / 0', 'state.mean is NaN'],
] as const)('%s: %s fails and names the key', async (language, code, error) => {
  const exit = await run(language, code, kept('{"a": 1}'));
  expect(exit).toMatchObject({ status: 'failure', error: expect.stringContaining(error) });
  expect(exit.cache).toBeUndefined();
});

test.each([
  ['python', '1 / 0'],
  ['js', 'null.x'],
] as const)('an error in the %s header or footer says so, and marks no line', async (language, broken) => {
  const exits = [
    await run(language, '1', kept(null, broken)),
    await run(language, '1', kept(null, '', broken)),
  ];
  expect(exits.map((exit) => [exit.error?.slice(0, 19), exit.errorLine])).toEqual([
    ['In the state header', undefined],
    ['In the state footer', undefined],
  ]);
});

test("a bash footer does not change the script's exit code", async () => {
  expect(await run('bash', '(exit 3)', kept(null, '', 'true'))).toMatchObject({
    error: 'Exited with code 3.',
  });
  expect((await run('bash', 'set -eu', kept(null, '', 'false'))).status).toBe('success');
});

test('bash keeps arrays, odd text and PATH, but no secret and nothing that it was given', async () => {
  const secrets = { TOKEN: "s3cr'et\n$x" };
  const code = `set -euo pipefail; PATH=/extra:$PATH; COPY="Bearer $TOKEN"; LIST=(a "$TOKEN"); declare -A KEYS=(["$TOKEN"]=1)
    readonly FIXED=1; ODD=$'a\\n"b'; ITEMS=(x "y z"); EMPTY=(); declare LATER; cd /`;
  const { cache } = await run('bash', code, { ...kept(), secrets, env: { REGION: 'north' } });
  expect(cache).not.toMatch(/s3cr|north|PWD/);
  const show = `FIXED=2; echo "\${PATH%%:*}|$COPY|$ODD|\${ITEMS[1]}|$FIXED"`;
  const second = await run('bash', show, kept(cache));
  expect(second.shown).toBe('/extra||a\n"b|y z|2\n');
  expect((await run('bash', show, kept(second.cache))).shown).toBe(second.shown);
});

test.skipIf(!hasR)('R gets the very same values back', async () => {
  const values = `list(small = 0.00001234, sum = 0.1 + 0.2, n = 1, i = 2L, v = c(1.5, NA), none = character(),
    day = as.Date("2024-02-29"), rows = data.frame(a = 1:2, b = factor(c("é", "y"))), deep = list(a = list(1, "x")))`;
  const { cache } = await run('r', `state <- ${values}; quit(status = 0)`, kept());
  expect(JSON.parse(cache!).small).toBe(0.00001234);
  expect((await run('r', `identical(state, ${values})`, kept(cache))).shown).toBe('[1] TRUE\n');
  expect((await run('r', 'state$f <- sum', kept(cache))).error).toMatch('state$f is a function');
});
