import type { Page } from '@playwright/test';
import { documentUrl } from '@/lib/documents/url';
import { API_KEY, call, never, type StandIn, startStandIn } from '@/tests/models/stand-in';
import { block, page as pageOf } from '@/tests/pages';
import { blockAt, button } from './blocks';
import { expect, test } from './fixtures';

const PATH = 'app/page.workpage.md';
const agent = (prompt: string) => block('agent', prompt, { session: { recipe: 'arthur' } });
const panelIn = (page: Page) => page.getByRole('complementary', { name: 'Assistant' });

let model: StandIn;
test.beforeEach(async ({ owner }) => {
  model = await startStandIn();
  await owner.trpc.models.set.mutate(model.connection);
  await owner.write('app/_app.yaml', 'title: Tides\n');
});
test.afterEach(async ({ owner }) => {
  await owner.trpc.models.remove.mutate();
  model.close();
});

test('an agent block remembers its first turn in its second', async ({ page, open }) => {
  model.says(
    ({ messages }) =>
      `You said: ${messages.flatMap(({ role, text }) => (role === 'user' ? text.trim() : [])).join(' / ')}`,
  );
  await open(PATH, 'Notes\n');
  await page.getByText('Notes', { exact: true }).click();
  await page.keyboard.press('End');
  await page.keyboard.press('Enter');
  await page.keyboard.type('/compose-agent');
  await expect(page.getByRole('option', { name: /Agent/ })).toBeVisible();
  await page.keyboard.press('Enter');
  await page.keyboard.type('The word is plover');
  await button(page, 'Run').click();
  const answer = page.getByRole('figure', { name: 'Answer' });
  await expect(answer).toContainText('You said: The word is plover');
  await expect(blockAt(page)).toContainText('Tokens: 1,200 in, 34 out');

  await blockAt(page).getByRole('textbox').first().click();
  await expect(blockAt(page).locator('.monaco-editor textarea:focus')).toBeAttached();
  await page.keyboard.press('ControlOrMeta+a');
  await page.keyboard.type('Which word');
  await button(page, 'Run').click();
  await expect(answer).toContainText('You said: The word is plover / Which word');
});

test("a viewer sees an agent's answer, which loads no image and runs no script", async ({
  owner,
  server,
  otherBrowser,
}) => {
  const image = `${server.url}/leak.png`;
  model.says(
    `**Safe** ![chart](${image}) <img src="${image}"> <script>document.title = 'ran'</script> [link](javascript:void(0))`,
  );
  await owner.write(PATH, pageOf(agent('Show')));
  await owner.runBlock(PATH);
  const account = await server.addPerson('viewer');
  await owner.share(account.email, 'viewer', 'app');
  const viewer = await otherBrowser(account);
  await viewer.goto(documentUrl(owner.projectId, PATH));
  const answer = viewer.getByRole('figure', { name: 'Answer' });
  await expect(answer.locator('strong')).toHaveText('Safe');
  await expect(answer.locator('img, script, a')).toHaveCount(0);
  await expect(button(viewer, 'Assistant')).toHaveCount(0);
});

test('without a model, a block links to the settings, where one is tested and saved', async ({
  page,
  open,
  owner,
}) => {
  await owner.trpc.models.remove.mutate();
  await open(PATH, pageOf(agent('Hello')));
  await button(page, 'Run').click();
  await page.getByRole('link', { name: 'Settings › Models' }).click();
  await page.getByLabel('Base URL').fill(model.connection.baseUrl);
  await page.getByLabel('Model', { exact: true }).fill('stand-in');
  await button(page, 'Test connection').click();
  await expect(page.getByText('refused the key')).toBeVisible();
  await page.getByLabel('API key').fill(API_KEY);
  await button(page, 'Test connection').click();
  await expect(page.getByText('The model answered: OK')).toBeVisible();
  await button(page, 'Save model').click();
  await expect(page.getByLabel('API key')).toHaveValue('');
  expect((await owner.runBlock(PATH)).success).toBe(true);
});

test('"Fix this error" has the assistant mend and run that block, live', async ({ page, open }) => {
  model.says(
    call('compose_block_edit', { script: 'echo high water' }),
    call('compose_block_run'),
    'It was a typo.',
  );
  await open(PATH, pageOf(block('bash', 'echo low water'), block('bash', 'ehco high water')));
  await button(blockAt(page, 1), 'Run').click();
  await button(page, 'Fix this error').click();
  await expect(panelIn(page)).toContainText('It was a typo.');
  await expect(blockAt(page, 1)).toContainText('echo high water');
  await expect(blockAt(page, 1).getByRole('log')).toHaveText('high water');
  await expect(blockAt(page)).toContainText('echo low water');
});

test('the assistant knows the selected block, asks for leave, and can be stopped', async ({
  page,
  open,
  owner,
}) => {
  await owner.write('outside.txt', 'Beyond');
  model.says(call('doc_read', { path: 'outside.txt' }), { text: 'Reading on', pause: never });
  await open(PATH, pageOf(block('bash', 'echo one'), block('bash', 'echo two')));
  await blockAt(page, 1).getByRole('textbox').first().click();
  await button(page, 'Assistant').click();
  const panel = panelIn(page);
  await expect(panel).toContainText('echo two');
  await expect(panel.getByLabel('Message')).toBeFocused();
  await page.keyboard.type('Compare this');
  await page.keyboard.press('Enter');
  await expect(panel).toContainText('"outside.txt", which is outside this workbook');
  expect(model.last('user')[0]).toContain('Selected: block 2');

  await page.reload();
  await button(page, 'Assistant').click();
  await button(panel, 'Allow').click();
  await expect(panel).toContainText('Reading on');
  await button(panel, 'Stop').click();
  await expect(panel).toContainText('Stopped.');
  await page.keyboard.press('Escape');
  await expect(button(page, 'Assistant')).toBeFocused();
});
