import { readFile } from 'node:fs/promises';
import { filesIn, zipOf } from '@/tests/zip';
import { button } from './blocks';
import { expect, test } from './fixtures';
import { addWorkbook, chooseFor, content, dialog, sidebar, typeAtEnd } from './workbook';

test('pages are added, reordered, moved, duplicated, deleted and restored', async ({ page, owner }) => {
  await page.goto(await addWorkbook(owner, { 'a.workpage.md': 'Ebb\n', 'b.workpage.md': 'Flow\n' }));
  const links = sidebar(page).getByRole('link');
  const link = (name: string) => sidebar(page).getByRole('link', { name, exact: true });
  await expect(content(page)).toHaveText('Ebb');
  const mounted = await sidebar(page).elementHandle();

  await button(page, 'New document').click();
  await dialog(page).getByLabel('Name', { exact: true }).fill('Slack water');
  await dialog(page).getByLabel('Section').fill('notes');
  await button(page, 'Create').click();
  await expect(page).toHaveURL(/tides\/notes\/slack-water\.workpage\.md$/);
  await expect(links).toHaveText(['a', 'b', 'Slack water']);
  await expect(page.getByRole('textbox', { name: 'Page content' })).toBeFocused();

  await link('b').dragTo(link('a'), { targetPosition: { x: 40, y: 4 } });
  await expect(links).toHaveText(['b', 'a', 'Slack water']);
  await chooseFor(page, 'b', 'Move down');
  await expect(links).toHaveText(['a', 'b', 'Slack water']);
  await link('a').dragTo(button(page, 'notes'));
  await expect(links.first()).toHaveText('b');
  expect(await owner.read('tides/notes/a.workpage.md')).toContain('Ebb');

  await chooseFor(page, 'Slack water', 'Duplicate');
  await expect(link('Slack water (copy)')).toHaveAttribute('aria-current', 'page');
  await chooseFor(page, 'a', 'Use as landing page');
  await expect(page.getByText('now opens on')).toBeVisible();
  await chooseFor(page, 'Slack water (copy)', 'Move to trash');
  await expect(content(page)).toHaveText('Ebb');
  await expect(link('Slack water (copy)')).toBeHidden();
  await button(page, 'Trash').click();
  await button(page, 'Restore').click();
  await expect(link('Slack water (copy)')).toHaveAttribute('aria-current', 'page');

  const chooser = page.waitForEvent('filechooser');
  await button(page, 'Upload').click();
  await (await chooser).setFiles([
    { name: '50% off.csv', mimeType: 'text/csv', buffer: Buffer.from('a,b\n') },
    { name: 'sent.workpage.md', mimeType: 'text/markdown', buffer: Buffer.from('---\ntitle: Sent\n---\n') },
  ]);
  await expect(link('Sent')).toBeVisible();
  await button(page, 'assets').click();
  await link('50% off.csv').click();
  await expect(page).toHaveTitle('50% off.csv · Tides');
  await page.goBack();
  await expect(link('Slack water (copy)')).toHaveAttribute('aria-current', 'page');
  expect(await mounted!.evaluate((element) => element.isConnected)).toBe(true);
});

test('both tabs follow a rename, and a new page under the old name is another page', async ({
  page,
  owner,
  otherBrowser,
}) => {
  const url = await addWorkbook(owner, { 'plan.workpage.md': 'April\n' });
  const other = await otherBrowser(owner);
  for (const tab of [page, other]) {
    await tab.goto(url);
    await expect(content(tab)).toHaveText('April');
  }
  await chooseFor(page, 'plan', 'Rename');
  await dialog(page).getByLabel('Title').fill('plan-may');
  await button(page, 'Rename').click();
  await expect(dialog(page)).toBeHidden();
  await owner.write('tides/plan.workpage.md', 'June\n');
  for (const tab of [page, other]) await expect(tab).toHaveURL(/tides\/plan-may\.workpage\.md$/);

  await typeAtEnd(other, 'May');
  await expect(content(page)).toContainText('May');
  await sidebar(page).getByRole('link', { name: 'plan', exact: true }).click();
  await expect(content(page)).toHaveText('June');
  await typeAtEnd(page, 'July');
  await expect.poll(() => owner.read('tides/plan.workpage.md')).toBe('June\n\nJuly\n');
  expect(await owner.read('tides/plan-may.workpage.md')).toBe('April\n\nMay\n');
});

test('the palette finds text, and history shows and restores a version', async ({ page, owner }) => {
  await page.goto(
    await addWorkbook(owner, { 'a.workpage.md': 'Ebb\n', 'sea/b.workpage.md': 'The lighthouse is red\n' }),
  );
  await owner.write('tides/sea/b.workpage.md', 'The lighthouse is white\n');
  await expect(content(page)).toHaveText('Ebb');
  await page.keyboard.press('ControlOrMeta+k');
  await page.getByRole('combobox').fill('lighthouse');
  await expect(page.getByRole('option')).toContainText('The lighthouse is white');
  await page.keyboard.press('Enter');
  await expect(content(page)).toHaveText('The lighthouse is white');

  await button(page, 'Version history').click();
  await expect(dialog(page).locator('del')).toHaveText('The lighthouse is red');
  await expect(dialog(page).locator('ins')).toHaveText('The lighthouse is white');
  await page.getByRole('list', { name: 'Versions' }).getByRole('button', { name: owner.name }).last().click();
  await button(page, 'Restore this version').click();
  await expect(content(page)).toHaveText('The lighthouse is red');
});

test('a workbook comes from a folder and leaves as a zip', async ({ page, owner }) => {
  await page.goto(`/p/${owner.projectId}`);
  await button(page, 'New workbook').click();
  await page.getByRole('radio', { name: /^A folder/ }).check();
  await page.getByLabel('Folder', { exact: true }).setInputFiles('templates/example/guide');
  await button(page, 'Create').click();
  await expect(sidebar(page).getByRole('link')).toHaveText([/Writing/, /Sharing/]);

  const download = page.waitForEvent('download');
  await button(page, 'Menu of guide').click();
  await page.getByRole('menuitem', { name: 'Download as zip' }).click();
  const files = await filesIn(await readFile(await (await download).path()));
  expect(files['guide/writing.workpage.md']).toEqual(
    await readFile('templates/example/guide/writing.workpage.md'),
  );
});

test('a long sidebar draws only what is in sight, and shows the open page', async ({ page, owner }) => {
  const pages = Object.fromEntries(Array.from({ length: 200 }, (_, n) => [`page ${n}.md`, `Text ${n}`]));
  await owner.json('POST', `/projects/${owner.projectId}/apps?title=Many`, await zipOf(pages));
  await page.goto(`/p/${owner.projectId}/many/page%20199.workpage.md`);
  await expect(sidebar(page).getByRole('link', { name: 'page 199' })).toBeInViewport();
  expect(await sidebar(page).getByRole('link').count()).toBeLessThan(60);
});

test('on a phone the sidebar lies over the page until a page is chosen', async ({ page, owner }) => {
  await page.setViewportSize({ width: 390, height: 780 });
  await page.goto(await addWorkbook(owner, { 'a.workpage.md': 'Ebb\n', 'b.workpage.md': 'Flow\n' }));
  await expect(content(page)).toHaveText('Ebb');
  await expect(sidebar(page)).toBeHidden();
  await button(page, 'Show sidebar').click();
  await sidebar(page).getByRole('link', { name: 'b' }).click();
  await expect(content(page)).toHaveText('Flow');
  await expect(sidebar(page)).toBeHidden();
  expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(390);
});

test('no long line makes a page wider than a phone', async ({ page, open }) => {
  await page.setViewportSize({ width: 390, height: 780 });
  const long = 'tide'.repeat(60);
  await open('wide.workpage.md', `# ${long}\n\n<!-- ${long} -->\n\n\`\`\`\n${long}\n\`\`\`\n\n- ${long}\n`);
  await expect(content(page)).toContainText(long);
  expect(await page.getByRole('main').evaluate((main) => main.scrollWidth - main.clientWidth)).toBe(0);
});
