import { listFences } from '@/lib/workpage/fences';
import { block, page as pageOf } from '@/tests/pages';
import { blockAt } from './blocks';
import { expect, test } from './fixtures';
import { append, caretAfter, PATH, prose, slash, stored, visit } from './prose';

test('a new block takes the workspace above, and the keyboard passes through code', async ({
  page,
  open,
  owner,
}) => {
  await open(
    PATH,
    pageOf('Above', block('bash', 'echo tide > tide.txt', { workspace: { name: 'harbour', clear: true } })),
  );
  const focusIn = (index: number) => expect(blockAt(page, index).locator('textarea:focus')).toBeAttached();

  await caretAfter(prose(page).getByText('Above'));
  await page.keyboard.press('ArrowDown');
  await focusIn(0);
  await page.keyboard.press('Shift+Enter');
  await expect(prose(page)).toBeFocused();
  await slash(page, 'compose-bash');
  await page.keyboard.type('cat tide.txt');
  await page.keyboard.press('Control+Enter');
  await expect(blockAt(page, 1).getByRole('log')).toHaveText('tide');
  await focusIn(1);

  await page.keyboard.press('ArrowUp');
  await focusIn(0);
  await page.keyboard.press('ArrowUp');
  await page.keyboard.type('!');
  await stored(owner).toMatch(/^Above!\n/);
  expect(listFences(await owner.read(PATH))[1]!.source).toMatch(/^workspace:\n {2}name: harbour\ntasks/);
});

test('duplicates and pasted blocks have text of their own, on this page and another', async ({
  page,
  open,
  owner,
  context,
}) => {
  await context.grantPermissions(['clipboard-read', 'clipboard-write']);
  await owner.write('other.workpage.md', '');
  await open(PATH, pageOf(block('python', 'print(1)')));
  await blockAt(page).getByRole('textbox').click();
  await page.keyboard.press('Escape');
  await page.keyboard.press('Control+d');
  await expect(blockAt(page, 1)).toBeVisible();
  await page.keyboard.press('Enter');
  await page.keyboard.type('#copy');
  const scripts = async (path: string) => (await owner.read(path)).match(/print.*/g);
  await expect.poll(() => scripts(PATH)).toEqual(['print(1)', 'print(1)#copy']);

  await page.keyboard.press('Escape');
  await page.keyboard.press('Control+x');
  await expect.poll(() => scripts(PATH)).toEqual(['print(1)']);
  await page.keyboard.press('Control+z');
  await expect.poll(() => scripts(PATH)).toEqual(['print(1)', 'print(1)#copy']);
  await visit(page, owner, 'other.workpage.md');
  await prose(page).click();
  await page.keyboard.press('Control+v');
  await expect.poll(() => scripts('other.workpage.md')).toEqual(['print(1)#copy']);
  await blockAt(page).getByRole('textbox').click();
  await expect(blockAt(page).locator('textarea:focus')).toBeAttached();
  await page.keyboard.press('Escape');
  await expect(prose(page)).toBeFocused();
  await expect(prose(page).locator('.ProseMirror-selectednode')).toBeVisible();
  // Chrome does this by itself when the code editor redraws.
  await prose(page).evaluate((element) => getSelection()!.collapse(element, 0));
  await page.keyboard.type('below');
  await stored(owner, 'other.workpage.md').toMatch(/#copy.*\n\nbelow\n$/s);
});

test('plain code is coloured and can be made runnable, with a fence inside it', async ({
  page,
  open,
  owner,
}) => {
  await open(PATH, "````sh\ncat <<'END'\n```\ninner\n```\nEND\n````\n");
  await expect(prose(page).locator('.code-string').first()).toBeVisible();
  await prose(page).locator('pre').hover();
  await page.getByRole('button', { name: 'Make runnable' }).click();
  await page.keyboard.press('Control+Enter');
  await expect(page.getByRole('log')).toContainText('inner');
  await stored(owner).toMatch(/^````+vance-compose-bash\n/);
  await page.reload();
  await expect(page.getByTestId('compose-block')).toHaveCount(1);
  await expect(blockAt(page).getByRole('textbox')).toHaveText(/cat <<'END'\s*```\s*inner\s*```\s*END/);
});

test('a page of 250 blocks takes typing in the last, and its code can be found', async ({
  page,
  open,
  owner,
}) => {
  await open(
    PATH,
    pageOf('Start', ...Array.from({ length: 250 }, (_, n) => block('bash', `cd .\necho step${n}x`))),
  );
  // An assertion that has to wait takes an accessibility snapshot, after which Chrome's next search misses skipped text.
  await prose(page).getByText('step249x').waitFor();
  expect(await page.evaluate("window.find('step200x')")).toBe(true);
  await append(page, 'Start', 'ed');
  await page.getByTestId('page-end').scrollIntoViewIfNeeded();
  await page.getByRole('textbox', { name: 'Bash code' }).filter({ hasText: 'step249x' }).click();
  await page.keyboard.press('Control+End');
  await page.keyboard.type(' done');
  await stored(owner).toMatch(/^Started\n.*echo step249x done/s);
  expect(await page.locator('.monaco-editor').count()).toBeLessThan(2);
});
