import { block, page as pageOf } from '@/tests/pages';
import { blockAt, openEditor } from './blocks';
import { expect, test } from './fixtures';

const PATH = 'typing.workpage.md';

test('typing goes on in the same place when somebody moves the block', async ({ page, open, owner }) => {
  const [moved, prose] = [block('bash', 'echo mine'), ['One', 'Two', 'Three']];
  await open(PATH, pageOf(moved, ...prose, block('bash', 'echo other')));
  await openEditor(blockAt(page));
  await page.keyboard.press('End');
  await owner.write(PATH, pageOf(...prose, block('bash', 'echo other'), moved));
  await expect(blockAt(page)).toContainText('echo other');
  await page.keyboard.type(' still');
  await expect.poll(() => owner.read(PATH)).toContain('echo mine still');
});

test('pasting and cutting stay inside the code, and Backspace removes an empty block', async ({
  page,
  context,
  open,
  owner,
}) => {
  await context.grantPermissions(['clipboard-read', 'clipboard-write']);
  await open(PATH, pageOf('Prose', block('bash', '')));
  await openEditor(blockAt(page));
  await page.evaluate(() => navigator.clipboard.writeText('# note\r\necho pasted'));
  await page.keyboard.press('ControlOrMeta+v');
  await expect(blockAt(page).locator('.view-line')).toHaveText(['# note', 'echo pasted']);
  await page.keyboard.press('ControlOrMeta+a');
  await page.keyboard.press('ControlOrMeta+x');
  await expect(blockAt(page)).not.toContainText('pasted');
  expect(await page.evaluate(() => navigator.clipboard.readText())).toBe('# note\necho pasted');
  await page.keyboard.press('Backspace');
  await expect.poll(async () => (await owner.read(PATH)).trim()).toBe('Prose');
});
