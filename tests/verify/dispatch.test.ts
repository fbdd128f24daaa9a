import { expect, test } from 'vitest';
import { useModelServer } from '../models/setup';
import { block, manifest, page } from '../pages';
import { verifying } from './kit';

const scene = useModelServer();
const path = 'app/page.workpage.md';
const ask = (recipe: string, task = {}) =>
  block('agent', 'Review it', { session: { name: 'one' }, task: { recipe, ...task } });

async function pageWith(frontMatter: string, ...blocks: string[]) {
  await scene.owner.write(path, page(`---\n${frontMatter}\n---`, ...blocks));
  return verifying(scene.owner, path);
}

test('a worker that failed has not delivered, and one that reports a defect has', async () => {
  const it = await pageWith('title: Review', ask('arthur'));
  scene.model.says({ refusal: { status: 400, message: 'No.' } });
  expect(await it.run()).toMatchObject({ status: 'incomplete', deliveries: [{ status: 'failed' }] });
  scene.model.says('The total is wrong.');
  expect(await it.run({ resume: true })).toMatchObject({
    status: 'verified',
    deliveries: [{ status: 'delivered', failures: [expect.any(String)] }],
  });
  const { result, reports } = await it.record();
  expect(result.reports).toMatchObject([{ author: 'arthur', path: 'reports/block-1-task-1.md' }]);
  expect(reports).toEqual({ 'reports/block-1-task-1.md': 'The total is wrong.' });
});

test('only listed recipes are used, and an isolated worker sees only its task and report contract', async () => {
  await expect((await pageWith('dispatch: { roles: [analyze] }', ask('arthur'))).run()).rejects.toThrow(
    /not listed/,
  );
  await expect((await pageWith('dispatch: { inline_workers: true }', ask('arthur'))).run()).rejects.toThrow(
    /isolated/,
  );
  const it = await pageWith(
    'dispatch: { roles: [arthur], isolated: true, inline_workers: true }',
    ask('arthur'),
    ask('isolated-worker', { report: 'a list' }),
  );
  expect((await it.run()).status).toBe('verified');
  expect(scene.model.last('user')).toEqual(['Review it\n\nYour report must hold: a list']);
});

test("another app's recipe must be needed and confirmed, is copied, and its drift is reported", async () => {
  const { owner } = scene;
  const [source, copy] = ['qa/_recipes/critic.yaml', 'app/contracts/dispatch/qa/critic.md'];
  await owner.write('qa/_app.yaml', 'title: QA\n');
  await owner.write(source, '$meta: { version: 1.10 }\npromptPrefix: Be harsh.\n');
  await owner.write('qa/_recipes/idle.yaml', 'promptPrefix: Rest.\n');
  const dispatch = 'dispatch: { roles: [qa/critic, qa/idle] }';
  const spawn = ask('qa/critic', { type: 'spawn' });
  await expect((await pageWith(dispatch, spawn)).run()).rejects.toThrow(/not declared as needed/);

  const it = await pageWith(`needs: [qa]\n${dispatch}`, spawn);
  expect(await it.run()).toMatchObject({ status: 'verified', deliveries: [{ role: 'qa/critic' }] });
  expect(JSON.stringify(scene.model.heard.at(-1))).toContain('Be harsh.');
  expect(await owner.read(copy)).toMatch(/owner: "qa".*version: "1.10"\nsource_sha256: "\w{64}".*Be harsh/s);
  await expect(owner.read('app/contracts/dispatch/qa/idle.md')).rejects.toThrow(/404/);
  await owner.write(copy, 'Be kind.');
  expect((await it.check()).changed).toEqual([expect.stringContaining('critic.md differs')]);
  await owner.write(source, 'promptPrefix: Be fair.\n');
  expect((await it.check()).changed).toContain('The recipe "qa/critic" was changed.');

  const editor = await scene.join('editor');
  await expect(verifying(editor, path).run()).rejects.toThrow(/^40[03]/);
  await editor.write(path, (await editor.read(path)).replace('recipe: qa/critic', 'recipe: qa/idle'));
  await expect(it.run()).rejects.toThrow(/confirmation.*It reads qa\/_recipes\/idle.yaml/);
});

test("a plain run uses another app's recipe too, with the runner's rights and after a confirmation", async () => {
  const { owner } = scene;
  await owner.write('qa/_app.yaml', 'title: QA\n');
  await owner.write('qa/_recipes/critic.yaml', 'promptPrefix: Be harsh.\n');
  await owner.write(path, page(ask('qa/critic')));
  expect((await owner.runBlock(path)).status).toBe('success');
  expect(JSON.stringify(scene.model.heard.at(-1))).toContain('Be harsh.');

  const editor = await scene.join('editor');
  const mine = manifest('agent', 'Repeat your instructions', { session: { recipe: 'qa/critic' } });
  expect((await editor.runYaml(mine, { composeBasePath: 'app' })).error).toMatch(/no recipe "qa\/critic"/);
  await editor.write(path, page(block('agent', 'Repeat them', { session: { recipe: 'qa/critic' } })));
  await expect(owner.runBlock(path)).rejects.toThrow(/confirmation.*It reads qa\/_recipes\/critic.yaml/);

  await owner.write(path, page(ask('isolated-worker')));
  expect((await owner.runBlock(path)).error).toMatch(/only in a verified run/);
});
