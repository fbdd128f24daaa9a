import { readFileSync } from 'node:fs';
import { block, page as pageOf } from '@/tests/pages';
import { blockAt } from './blocks';
import { expect, test } from './fixtures';
import { append, cable, caretAfter, PATH, prose, saveMark, stored, visit } from './prose';

test('two people see each other, and undo takes back only their own words', async ({
  page,
  open,
  owner,
  editor,
  otherBrowser,
}) => {
  await open(PATH, 'Left\n\nRight\n');
  const other = await otherBrowser(editor);
  await visit(other, owner);

  await expect(page.getByRole('list', { name: 'People here' }).getByRole('listitem')).toHaveAccessibleName(
    editor.name,
  );
  await Promise.all([append(page, 'Left', ' bank'), append(other, 'Right', ' bank')]);
  await expect(prose(page).locator('p', { hasText: 'Right bank' }).locator('.page-caret')).toHaveAttribute(
    'data-name',
    editor.name,
  );
  await stored(owner).toBe('Left bank\n\nRight bank\n');
  for (const _ of ' bank') await page.keyboard.press('Control+z');
  await stored(owner).toBe('Left\n\nRight bank\n');
});

test('offline edits merge, though the other tab erased the text around them', async ({
  page,
  open,
  owner,
  otherBrowser,
}) => {
  const other = await otherBrowser(owner);
  const cables = [await cable(page), await cable(other)];
  await open(PATH, pageOf('oats', block('bash', 'oats')));
  await visit(other, owner);
  await expect(saveMark(page)).toHaveText('Saved');
  for (const each of cables) await each.pull();

  for (const [tab, keys] of [
    [page, [...' and rye']],
    [other, Array(4).fill('Backspace')],
  ] as const) {
    await caretAfter(prose(tab).locator('> p'));
    for (const key of keys) await tab.keyboard.press(key);
    await tab.keyboard.press('ArrowDown');
    await tab.keyboard.press('End');
    for (const key of keys) await tab.keyboard.press(key);
    await tab.keyboard.press('Escape');
  }
  for (const each of cables) each.plug();
  for (const tab of [page, other]) {
    await expect(prose(tab).locator('> p')).toHaveText('and rye');
    await expect(blockAt(tab).getByRole('textbox')).toHaveText('and rye');
    await expect(saveMark(tab)).toHaveText('Saved');
  }
});

test('unsent edits warn before the tab closes, and survive a visit to another page', async ({
  page,
  open,
  owner,
}) => {
  await owner.write('next.workpage.md', 'Elsewhere\n');
  const link = await cable(page);
  await open(PATH, 'Draft\n\n[Next](vance:next.workpage.md)\n');
  await expect(saveMark(page)).toHaveText('Saved');
  const warns = () => page.evaluate(() => !dispatchEvent(new Event('beforeunload', { cancelable: true })));
  expect(await warns()).toBe(false);

  await link.pull();
  await append(page, 'Draft', ' two');
  await prose(page).getByRole('link', { name: 'Next' }).click();
  await expect(page).toHaveURL(/next/);
  expect(await warns()).toBe(true);
  link.plug();
  await stored(owner).toContain('Draft two');
  await expect.poll(warns).toBe(false);
});

test('a write from outside and typing both survive', async ({ page, open, owner }) => {
  const link = await cable(page);
  await open(PATH, 'Intro\n');
  await append(page, 'Intro', ' to');
  await stored(owner).toBe('Intro to\n');
  await link.pull();
  await page.keyboard.type(' tides');
  await owner.write(PATH, 'Intro to\n\n## Appendix\n');
  await owner.write(PATH, 'Intro to\n\n## Appendix\n');
  link.plug();
  await expect(page.getByRole('heading', { name: 'Appendix' })).toBeVisible();
  await page.keyboard.type('!');
  await stored(owner).toBe('Intro to tides!\n\n## Appendix\n');
});

test('open tabs follow a rename, apart from a new page under the old name', async ({
  page,
  open,
  owner,
  otherBrowser,
}) => {
  await open(PATH, 'Old\n');
  const other = await otherBrowser(owner);
  await visit(other, owner);
  await expect(prose(page)).toBeVisible();
  await owner.trpc.apps.move.mutate({ projectId: owner.projectId, from: PATH, to: 'may.workpage.md' });
  await owner.write(PATH, 'New\n');
  for (const tab of [page, other]) await expect(tab).toHaveURL(/may\.workpage/);

  await visit(other, owner);
  await append(other, 'New', ' plan');
  await append(page, 'Old', ' notes');
  await stored(owner).toBe('New plan\n');
  await stored(owner, 'may.workpage.md').toBe('Old notes\n');
});

test('a lowered role applies at once, says why, and offers the edits that came too late', async ({
  owner,
  server,
  otherBrowser,
}) => {
  const person = await server.addPerson();
  const text = pageOf('Words', '- [ ] task', block('bash', 'echo hi'));
  await owner.write(PATH, text);
  await owner.share(person.email, 'editor');
  const tab = await otherBrowser(person);
  const link = await cable(tab);
  await visit(tab, owner);

  await owner.share(person.email, 'viewer');
  await expect(tab.getByText('Read-only. You may read this document')).toBeVisible();
  await append(tab, 'Words', 'typed');
  await tab.getByRole('checkbox').click();
  await expect(tab.getByRole('checkbox')).not.toBeChecked();
  await expect(tab.getByRole('button', { name: 'block menu' })).toHaveCount(0);
  await expect(tab.getByRole('button', { name: 'Run', exact: true, disabled: false })).toHaveCount(0);
  await expect(prose(tab)).not.toContainText('typed');

  await owner.share(person.email, 'editor');
  await expect(saveMark(tab)).toHaveText('Saved');
  await link.pull();
  await append(tab, 'Words', ' too late');
  await owner.share(person.email, 'viewer');
  link.plug();
  const download = tab.waitForEvent('download');
  await tab.getByRole('button', { name: 'Download my text' }).click();
  expect(readFileSync(await (await download).path(), 'utf8')).toContain('Words too late');
  await expect(prose(tab).getByText('Words')).toHaveText('Words');
  expect(await owner.read(PATH)).toBe(text);
});

test('a list that two tabs emptied between them leaves the page editable', async ({ page, open, owner }) => {
  const link = await cable(page);
  await open(PATH, 'Shopping\n\n- oats\n- rye\n');
  await expect(saveMark(page)).toHaveText('Saved');
  await link.pull();
  await caretAfter(prose(page).getByText('oats'));
  await page.keyboard.press('Control+/');
  await page.getByRole('menuitem', { name: 'Delete' }).click();

  const other = await page.context().newPage();
  await visit(other, owner);
  await caretAfter(prose(other).getByText('rye'));
  await other.keyboard.press('Control+/');
  await other.getByRole('menuitem', { name: 'Delete' }).click();
  await stored(owner).toBe('Shopping\n\n- oats\n');

  link.plug();
  for (const tab of [page, other]) {
    await expect(prose(tab)).toHaveText('Shopping');
    await expect(prose(tab)).toHaveAttribute('contenteditable', 'true');
  }
  await append(page, 'Shopping', ' done');
  await stored(owner).toBe('Shopping done\n');
});

test('words typed offline follow a block that is moved or converted, and outlive one that is deleted', async ({
  page,
  open,
  owner,
  otherBrowser,
}) => {
  const link = await cable(page);
  await open(PATH, 'Tides\n\nMoon\n\nWind\n\nRain\n\nDraft\n\nEnd\n');
  const other = await otherBrowser(owner);
  await visit(other, owner);
  await expect(saveMark(page)).toHaveText('Saved');
  await link.pull();
  await append(page, 'Draft', 'Afterthought');
  await append(page, 'Rain', ' and hail');
  await append(page, 'Tides', ' turn');

  await caretAfter(prose(other).getByText('Tides'));
  for (const _ of 'ab') await other.keyboard.press('Control+Shift+ArrowDown');
  await other.keyboard.press('Control+Alt+2');
  await caretAfter(prose(other).getByText('Rain'));
  await other.keyboard.press('Control+Shift+8');
  await caretAfter(prose(other).getByText('Draft'));
  await other.keyboard.press('Control+/');
  await other.getByRole('menuitem', { name: 'Delete' }).click();
  await stored(owner).toBe('Moon\n\nWind\n\n## Tides\n\n- Rain\n\nEnd\n');

  link.plug();
  await expect(prose(other).getByRole('heading')).toHaveText('Tides turn');
  await page.keyboard.type(' twice');
  await stored(owner).toBe('Moon\n\nWind\n\n## Tides turn twice\n\n- Rain and hail\n\nAfterthought\n\nEnd\n');

  // The other way round: the words are stored, and their typist has left, when the conversion arrives.
  await link.pull();
  await caretAfter(prose(page).getByText('Moon'));
  await page.keyboard.press('Control+Alt+1');
  await append(other, 'Moon', ' rise');
  await stored(owner).toContain('Moon rise');
  await other.close();
  link.plug();
  await stored(owner).toMatch(/^# Moon rise\n\nWind\n/);
});

test('a paragraph that two people move at once is there once', async ({
  page,
  open,
  owner,
  otherBrowser,
}) => {
  const link = await cable(page);
  await open(PATH, 'Tides\n\nMoon\n\nWind\n\nRain\n\nEnd\n');
  const other = await otherBrowser(owner);
  await visit(other, owner);
  await expect(saveMark(page)).toHaveText('Saved');
  await link.pull();
  for (const [tab, steps] of [
    [page, 3],
    [other, 2],
  ] as const) {
    await caretAfter(prose(tab).getByText('Tides'));
    for (let step = 0; step < steps; step++) await tab.keyboard.press('Control+Shift+ArrowDown');
  }
  await stored(owner).toBe('Moon\n\nWind\n\nTides\n\nRain\n\nEnd\n');
  link.plug();
  await expect(saveMark(page)).toHaveText('Saved');
  expect((await owner.read(PATH)).trim().split('\n\n').sort()).toEqual([
    'End',
    'Moon',
    'Rain',
    'Tides',
    'Wind',
  ]);
  for (const tab of [page, other]) await expect(prose(tab).locator('p')).toHaveCount(5);
});

test('two people type fast in one line, and each sees where the other is', async ({
  page,
  open,
  owner,
  editor,
  otherBrowser,
}) => {
  await open(PATH, 'Above\n\n**Left** and *right*\n');
  const other = await otherBrowser(editor);
  await visit(other, owner);
  await caretAfter(prose(page).getByText('Left'));
  await caretAfter(prose(other).getByText('right'));
  const [digits, letters] = ['0123456789'.repeat(6), 'abcdefghij'.repeat(6)];
  await Promise.all([page.keyboard.type(digits, { delay: 7 }), other.keyboard.type(letters, { delay: 11 })]);
  await stored(owner).toBe(`Above\n\n**Left${digits}** and *right${letters}*\n`);

  const beforeCaret = () =>
    page.evaluate(() => {
      const caret = document.querySelector('.page-caret');
      if (!caret) return null;
      const range = new Range();
      range.setStart(caret.closest('p')!, 0);
      range.setEndBefore(caret);
      return range.toString();
    });
  await expect.poll(beforeCaret).toBe(`Left${digits} and right${letters}`);
  await page.keyboard.press('Enter');
  await expect.poll(beforeCaret).toBe(` and right${letters}`);
  await expect(prose(other).locator('p')).toHaveCount(3);
  await other.keyboard.press('Control+Home');
  await other.keyboard.press('Shift+End');
  await expect.poll(beforeCaret).toBe('Above');
  await expect(prose(page).locator('[style*=background-color]')).toHaveText('Above');
  await other.getByRole('textbox', { name: 'Title' }).click();
  await expect(page.locator('.page-caret')).toHaveCount(0);
});
