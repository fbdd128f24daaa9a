import { documentUrl } from '@/lib/documents/url';
import { block, page as pageOf } from '@/tests/pages';
import { blockAt, button, chooseAction, openEditor } from './blocks';
import { expect, test } from './fixtures';

const PATH = 'code.workpage.md';

test('keys typed while Monaco loads are kept, and nothing moves when it takes over', async ({
  page,
  open,
  owner,
}) => {
  await open(PATH, pageOf(block('python', 'total = 1\nprint(total)')));
  const pane = blockAt(page).locator('.code-pane');
  const word = pane.getByText('print', { exact: true });
  const before = [await pane.boundingBox(), await word.boundingBox()];

  let release = () => {};
  const held = new Promise<void>((resolve) => (release = resolve));
  await page.route('**/_next/**', (route) => held.then(() => route.continue()));
  await pane.getByRole('textbox').click();
  await page.keyboard.press('ControlOrMeta+End');
  await page.keyboard.type(' # early');
  release();
  await expect(pane.locator('.monaco-editor textarea:focus')).toBeAttached();
  await page.keyboard.type(' and late');

  await expect.poll(() => owner.read(PATH)).toContain('print(total) # early and late');
  const after = [await pane.boundingBox(), await word.boundingBox()];
  expect(after[0]).toEqual(before[0]);
  expect(after[1]!.x).toBeCloseTo(before[1]!.x, 0);
  expect(after[1]!.y).toBeCloseTo(before[1]!.y, 0);
});

test('the run shortcuts act on the block that has the caret', async ({ page, open }) => {
  await open(PATH, pageOf(...['a', 'b', 'c'].map((name) => block('bash', `touch ${name}; echo files: *`))));
  for (const index of [1, 2, 0]) await openEditor(blockAt(page, index));
  await page.keyboard.press('ControlOrMeta+Enter');
  await expect(blockAt(page).getByRole('log')).toHaveText('files: a');
  await expect(blockAt(page).getByRole('textbox')).toBeFocused();

  await chooseAction(blockAt(page, 2), 'Delete block');
  await chooseAction(blockAt(page), 'Clear Output');
  await expect(page.getByRole('log')).toHaveCount(0);
  await openEditor(blockAt(page));
  await page.keyboard.press('Shift+Enter');
  await expect(page.getByRole('log')).toHaveText(['files: a']);
  await expect(blockAt(page, 1).getByRole('textbox')).toBeFocused();
});

test('arrows pass through code, and one undo history covers it and the prose', async ({
  page,
  open,
  owner,
}) => {
  await open(PATH, pageOf('Above', block('bash', 'one'), 'Below'));
  await page.getByText('Above').click();
  await page.keyboard.press('ArrowDown');
  await expect(blockAt(page).locator('.monaco-editor textarea:focus')).toBeAttached();
  await page.keyboard.type('x');
  await page.keyboard.press('ArrowDown');
  await page.keyboard.type('y');
  await expect.poll(() => owner.read(PATH)).toMatch(/xone[\s\S]*yBelow/);

  await page.keyboard.press('ArrowUp');
  await expect(blockAt(page).getByRole('textbox')).toBeFocused();
  await page.keyboard.press('ControlOrMeta+z');
  await expect.poll(() => owner.read(PATH)).toMatch(/xone[\s\S]*\nBelow/);
  await page.keyboard.press('ControlOrMeta+z');
  await expect.poll(() => owner.read(PATH)).not.toContain('xone');
});

test('Windows and Linux edit one script, see each other, and undo only their own', async ({
  page,
  open,
  owner,
  editor,
  otherBrowser,
}) => {
  await open(PATH, pageOf(block('bash', '')));
  const windows = await otherBrowser(editor, {
    userAgent: 'Mozilla/5.0 (Windows NT 10.0; Win64; x64) AppleWebKit/537.36 Chrome/140.0.0.0 Safari/537.36',
  });
  await windows.goto(documentUrl(owner.projectId, PATH));
  await openEditor(blockAt(windows));
  await windows.keyboard.insertText('echo 1\r\necho 2\r\necho 3\r\necho 4');
  await expect(blockAt(page)).toContainText('echo 4');
  await expect(blockAt(page).getByText(editor.name)).toBeVisible();

  await openEditor(blockAt(page));
  await page.keyboard.press('ControlOrMeta+End');
  await page.keyboard.press('ArrowLeft');
  await page.keyboard.type('linux');
  await expect(blockAt(windows)).toContainText('linux4');
  await expect(blockAt(windows).getByText(owner.name)).toBeVisible();
  await windows.keyboard.type('windows');
  await expect(blockAt(page)).toContainText('linux4windows');
  await page.keyboard.press('ControlOrMeta+z');
  await expect(blockAt(windows)).not.toContainText('linux');

  await button(blockAt(windows), 'Run').click();
  await expect.poll(() => blockAt(page).getByRole('log').textContent()).toBe('1\n2\n3\n4windows\n');
  await expect(blockAt(page).getByRole('status')).toContainText(editor.name);
  expect(await owner.read(PATH)).not.toContain('\r');
});

test('text added to a script survives its erasure by another while both are offline', async ({
  page,
  open,
  owner,
  server,
  otherBrowser,
}) => {
  await open(PATH, pageOf(block('bash', 'oats')));
  const other = await otherBrowser(owner);
  await other.goto(page.url());
  for (const tab of [page, other]) {
    await openEditor(blockAt(tab));
    await tab.keyboard.press('End');
  }
  await server.stop();
  await page.keyboard.type(' and rye');
  for (const _ of 'oats') await other.keyboard.press('Backspace');
  await server.start();
  for (const tab of [page, other]) await expect(blockAt(tab).locator('.view-lines')).toHaveText('and rye');
});

test('a long page has all its code as text, and only the block in use gets an editor', async ({
  page,
  open,
  owner,
}) => {
  await open(
    PATH,
    pageOf(...Array.from({ length: 250 }, (_, n) => block('python', `value_${n} = ${n}\nprint(value_${n})`))),
  );
  await expect(page.getByText(/print\(value_\d+\)/)).toHaveCount(250);
  expect(await page.evaluate('window.find("value_200 = 200")')).toBe(true);
  await page.getByTestId('page-end').scrollIntoViewIfNeeded();
  await openEditor(page.getByTestId('compose-block').filter({ hasText: 'value_249' }));
  await page.keyboard.type(' # last');
  await expect.poll(() => owner.read(PATH)).toContain('# last');
  await expect(page.locator('.monaco-editor[data-uri]')).toHaveCount(1);
});

test('the wheel scrolls the page over an editor', async ({ page, open }) => {
  await open(PATH, pageOf(...Array(12).fill(block('bash', 'echo line\n'.repeat(12))), 'The end'));
  await openEditor(blockAt(page));
  await expect(async () => {
    await page.mouse.wheel(0, 800);
    await expect(page.getByText('The end')).toBeInViewport({ timeout: 100 });
  }).toPass({ intervals: [50] });
});
