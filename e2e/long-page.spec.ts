import which from 'which';
import { block, page as pageOf } from '@/tests/pages';
import { blockAt } from './blocks';
import { expect, test } from './fixtures';
import { append, caretAfter, PATH, prose, slash, stored } from './prose';

const lines = Array.from({ length: 120 }, (_, line) => `Line ${line}`);
const filler = lines.join('\n\n');

test('blocks far down a page can be found, reached by key, and are whole when scrolled to', async ({
  page,
  open,
  owner,
}) => {
  const hidden = block('bash', 'echo $((40 + 2)) # unlisted', { title: 'The answer', showSource: false });
  await open(PATH, pageOf(block('bash', 'echo first'), filler, block('bash', 'echo second'), filler, hidden));
  await expect(page.getByTestId('compose-block')).toHaveCount(1);
  await owner.runBlock(PATH, { block: 3 });
  await expect(prose(page)).toContainText(/echo second.*The answer\s*42/s);
  await expect(prose(page)).not.toContainText('unlisted');

  await blockAt(page).getByRole('textbox').click();
  await page.keyboard.press('Shift+Enter');
  await page.keyboard.type('echo typed; ');
  await page.keyboard.press('Control+Enter');
  await expect(blockAt(page, 1).getByRole('log')).toHaveText('typed\nsecond\n');

  await page.getByTestId('page-end').scrollIntoViewIfNeeded();
  await expect(blockAt(page, 2).getByRole('log')).toHaveText('42\n');
});

test('an R block is made from the menu, and its result is brought onto the screen', async ({
  page,
  open,
}) => {
  test.skip(!which.sync('Rscript', { nothrow: true }), 'R is not installed');
  await open(PATH, pageOf(filler));
  await append(page, 'Line 119', '\n');
  await slash(page, 'compose-r');
  await page.keyboard.insertText('cat(sprintf("row %d\\n", 1:15), sep = "")');
  await page.keyboard.press('Shift+Enter');
  await expect(page.getByRole('log')).toContainText('row 15');
  await expect(page.getByRole('log')).toBeInViewport({ ratio: 1 });
});

test('keys work across the whole of a long page, whose far parts are skipped', async ({
  page,
  open,
  owner,
}) => {
  const press = async (...keys: string[]) => {
    for (const key of keys) await page.keyboard.press(key);
  };
  const line = (text: string) => prose(page).getByText(text, { exact: true });
  await page.setViewportSize({ width: 1280, height: 500 });
  await open(PATH, pageOf(filler));
  await caretAfter(line('Line 22'));
  const isDrawn = (element: Element) => element.checkVisibility({ contentVisibilityAuto: true });
  await expect.poll(() => line('Line 119').evaluate(isDrawn)).toBe(false);
  const tops = await prose(page).evaluate((element) =>
    [...element.children].slice(20, 28).map((child) => child.getBoundingClientRect().top),
  );
  expect(new Set(tops.slice(1).map((top, index) => Math.round(top - tops[index]!))).size).toBe(1);

  // A group ends after every 24th line. Here the caret is far from the screen, and so is the group that it goes to.
  await caretAfter(line('Line 96'));
  await line('Line 0').scrollIntoViewIfNeeded();
  await expect.poll(() => line('Line 60').evaluate(isDrawn)).toBe(false);
  await press('ArrowUp', 'ArrowUp', 'End', 'Control+k');
  await page.getByRole('combobox').press('Escape');
  await expect(prose(page)).toBeFocused();
  await expect(line('Line 94')).toBeInViewport();
  await press('!');
  await caretAfter(line('Line 22'));
  await press('ArrowDown', 'a', 'ArrowDown', 'End', 'b', 'ArrowUp', 'End', 'ArrowRight', 'c');
  await press('Home', 'ArrowLeft', 'Enter', 'd', 'Delete');
  await caretAfter(line('Line 48'));
  await press('Home', 'Backspace');
  await caretAfter(line('Line 70'));
  await press('Shift+ArrowDown', 'Shift+ArrowDown', 'Shift+ArrowDown', 'e');
  await caretAfter(line('Line 95'));
  await press('Control+Shift+ArrowDown', 'f');
  await line('Line 0').scrollIntoViewIfNeeded();
  await press('?', 'Control+Home', 'Control+End', 'g');
  await expect(line('Line 119g')).toBeInViewport();
  await press(...Array(30).fill('Enter'), 'h');
  await expect(line('h')).toBeInViewport();
  await press('Control+Home', 'i');
  await expect(line('iLine 0')).toBeInViewport();
  await stored(owner).toContain('iLine 0');
  expect((await owner.read(PATH)).split('\n').filter(Boolean)).toEqual([
    ...['iLine 0', ...lines.slice(1, 23), 'Line 23a', 'dcLine 24b', ...lines.slice(25, 47), 'Line 47Line 48'],
    ...[...lines.slice(49, 70), 'Line 70e', ...lines.slice(74, 94), 'Line 94!', 'Line 96', 'Line 95f?'],
    ...[...lines.slice(97, 119), 'Line 119g', 'h'],
  ]);

  // @ts-expect-error: what Ctrl+F does.
  expect(await page.evaluate(() => window.find('Line 119g'))).toBe(true);
  await press('Control+a', 'z');
  await stored(owner).toBe('z\n');
  await expect(line('z')).toBeInViewport();
});

test('a link, the handle, undo, a search and the way back all find their far block', async ({
  page,
  open,
  owner,
}) => {
  const toggle = '```vance-toggle\nsummary: More\nbody: A needle, and [a way out](other.workpage.md)\n```';
  await owner.write('other.workpage.md', 'Elsewhere\n');
  const tall = lines.map((line) => `${line} ${'and so on '.repeat(40)}`).join('\n\n');
  await open(PATH, pageOf('[Down](#far)', tall, '## Far', 'Doomed', filler, toggle));
  await page.getByRole('link', { name: 'Down' }).click();
  await expect(page.getByRole('heading', { name: 'Far' })).toBeInViewport();
  await page.evaluate(async () => {
    for (const _ of 'abcde') await new Promise(requestAnimationFrame);
  });
  await expect(page.getByRole('heading', { name: 'Far' })).toBeInViewport();
  await prose(page).getByText('Doomed').hover();
  await page.getByRole('button', { name: 'block menu' }).click();
  await page.getByRole('menuitem', { name: 'Delete' }).click();
  await stored(owner).toContain('## Far\n\nLine 0\n');

  const down = page.getByRole('link', { name: 'Down' });
  await down.scrollIntoViewIfNeeded();
  await page.keyboard.press('Control+z');
  await expect(prose(page).getByText('Doomed')).toBeInViewport();
  await page.keyboard.press('Control+Home');
  await expect(down).toBeInViewport();
  await page.keyboard.press('Control+Shift+z');
  await expect(down).not.toBeInViewport();

  await page.getByRole('button', { name: 'Search' }).click();
  await page.getByRole('combobox').fill('needle');
  await page.getByRole('option', { name: 'needle' }).click();
  const wayOut = page.getByRole('link', { name: 'a way out' });
  await expect(wayOut).toBeInViewport();
  await wayOut.click();
  await expect(prose(page)).toHaveText('Elsewhere');
  await page.goBack();
  await expect(page.getByRole('button', { name: 'More', exact: true })).toBeInViewport();
});

test('keys scroll a page that was just opened, unless they are at work in the sidebar', async ({
  page,
  open,
  owner,
}) => {
  for (const name of ['second', 'third'])
    await owner.write(`${name}.workpage.md`, `The ${name}\n\n${filler}`);
  await owner.write('empty.workpage.md', '');
  const link = (name: string) =>
    page.getByRole('navigation', { name: 'Documents' }).getByRole('link', { name });
  async function scrollsBy(key: string, text: string): Promise<void> {
    await expect(prose(page)).toContainText(text);
    await page.keyboard.press(key);
    await expect.poll(() => page.getByRole('main').evaluate((main) => main.scrollTop)).toBeGreaterThan(0);
  }
  await open(PATH, filler);
  await scrollsBy('PageDown', 'Line 0');
  await link('second').click();
  await scrollsBy('ArrowDown', 'The second');

  await link('third').press('Enter');
  await expect(prose(page)).toContainText('The third');
  await expect(link('third')).toBeFocused();
  await link('empty').click();
  await expect(page.getByRole('main').locator(':focus')).toBeEditable();
});
