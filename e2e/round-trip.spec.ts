import { expect, test } from './fixtures';
import { append, PATH, prose, stored } from './prose';

test('edits keep escapes, pipes, comments and nested fences through two reloads', async ({
  page,
  open,
  owner,
}) => {
  const steps = [1, 2, 3].map((n) => `${n}. Step\n\n   ~~~sh\n   make part${n}\n   ~~~\n`).join('\n');
  const text = (title: string, more: string, command: string) =>
    `# ${title}\n\n<!-- owner: ops -->\n\n## Notes <!-- owner: ops -->\n\n1984\\. A good year${more}\n\n` +
    `\\- 5 degrees${more}\n\n${steps}\n| Job | Command |\n| - | - |\n| count | ${command} |\n`;
  const unpadded = async () => (await owner.read(PATH)).replace(/(?<=\| )-+/g, '-').replace(/ +\|/g, ' |');
  await open(PATH, text('Runbook', '', 'sort'));

  await append(page, 'Runbook', 's');
  await stored(owner).toBe(text('Runbooks', '', 'sort'));
  for (const [more, command] of [
    ['!', 'sort \\| wc'],
    ['!!', 'sort \\| wc \\| wc'],
  ] as const) {
    await append(page, 'A good year', '!');
    await append(page, '5 degrees', '!');
    await append(page, 'sort', ' | wc');
    await expect.poll(unpadded).toBe(text('Runbooks', more, command));
    await page.reload();
    await expect(prose(page).locator('> p')).toHaveText([`1984. A good year${more}`, `- 5 degrees${more}`]);
    await expect(prose(page).locator('td')).toHaveText(['count', command.replaceAll('\\', '')]);
  }
});

test('a table grows, aligns and shrinks', async ({ page, open, owner }) => {
  await open(PATH, '| a | b |\n| - | - |\n| c | d |\n');
  await append(page, 'd', '');
  await page.keyboard.press('Tab');
  await page.keyboard.type('e');
  const act = (name: string) =>
    page.getByRole('toolbar', { name: 'Table' }).getByRole('button', { name }).click();
  await act('Align the column right');
  await page.keyboard.press('Tab');
  await act('Delete the column');
  await stored(owner).toMatch(/^\| +a \|\n\| -+: \|\n\| +c \|\n\| +e \|\n$/);
});

test('a GitHub alert is drawn as one for as long as it has its marker', async ({ page, open, owner }) => {
  const quotes = '> [!WARNING]\n> Mind the gap\n\n> [!TIP] is only text here\n\n> [!NOTE]\n>\n> Apart\n';
  const kinds = () =>
    expect.poll(() =>
      prose(page)
        .locator('blockquote')
        .evaluateAll((all) => all.map(({ dataset }) => dataset.alert)),
    );
  await open(PATH, `Above\n\n${quotes}`);
  await kinds().toEqual(['warning', undefined, 'note']);
  await append(page, 'Above', '!');
  await stored(owner).toBe(`Above!\n\n${quotes}`);
  await append(page, 'Mind the gap', 's');
  await append(page, '[!NOTE]', 's');
  await kinds().toEqual(['warning', undefined, undefined]);
  await stored(owner).toContain('> [!WARNING]\n> Mind the gaps\n');
});
