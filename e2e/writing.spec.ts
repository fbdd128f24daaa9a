import AxeBuilder from '@axe-core/playwright';
import { block } from '@/tests/pages';
import { expect, test } from './fixtures';
import { append, caretAfter, PATH, paste, prose, saveMark, slash, stored } from './prose';

test('Markdown shortcuts make blocks and marks, and other text stays as typed', async ({
  page,
  open,
  owner,
}) => {
  await open(PATH, '');
  await page.getByRole('textbox', { name: 'Page title' }).fill('Harbour');
  await page.keyboard.press('Enter');
  await page.keyboard.type(
    '## Tides\n**High** at `noon`, $x^2$ and 2 * 3 * 4\n- [ ] check\n\n1. one\n\n> calm\n\n',
  );
  await page.keyboard.type('see [map](https://example.com) and/or not');
  await expect(saveMark(page)).toHaveText('Saved');
  const text = await owner.read(PATH);
  expect(text).toContain('title: Harbour');
  expect(text.slice(text.indexOf('##')).split(/\n+/)).toEqual([
    '## Tides',
    '**High** at `noon`, $x^2$ and 2 \\* 3 \\* 4',
    '- [ ] check',
    '1. one',
    '> calm',
    'see [map](https://example.com) and/or not',
    '',
  ]);
  await expect(prose(page).locator('.katex')).toBeVisible();
  await page.getByRole('checkbox').check();
  await stored(owner).toContain('- [x] check');

  await page.getByRole('button', { name: 'Add icon' }).click();
  await page.getByRole('button', { name: '🌊' }).click();
  await stored(owner).toContain('icon: 🌊');
});

test('the slash menu inserts each special block', async ({ page, open, owner }) => {
  const callout = '```vance-callout\nbody: Fair **winds**\n```';
  await owner.write(
    'log.workpage.md',
    `---\ntitle: Ship log\n---\n\n${callout}\n\n${block('bash', 'date')}\n`,
  );
  await open(PATH, '## First\n');
  const newLine = () => page.getByTestId('page-end').click();
  const pick = () => page.getByRole('option', { name: 'Ship log' }).click();

  await newLine();
  await slash(page, 'toc');
  await expect(page.getByRole('navigation', { name: 'Table of contents' })).toHaveText('First');
  await slash(page, 'callout');
  await page.keyboard.type('Mind the gap');
  await newLine();
  await slash(page, 'toggle');
  await expect(page.getByRole('textbox', { name: 'Toggle summary' })).toBeFocused();
  await page.keyboard.type('More\nHidden');
  await newLine();
  await slash(page, 'math');
  await page.keyboard.type('e=mc^2\n');
  await newLine();
  await slash(page, 'card');
  await page.keyboard.type('https://example.com\n');
  await newLine();
  await slash(page, 'embed');
  await pick();
  const embedded = page.getByRole('region', { name: 'Embedded Ship log' });
  await expect(embedded.getByRole('note')).toHaveText('Fair winds');
  await expect(embedded.locator('pre')).toHaveText('date');
  await page.keyboard.type('[[');
  await pick();

  await stored(owner).toContain('[Ship log](vance:log.workpage.md)');
  expect(await owner.read(PATH)).toMatch(
    /vance-toc.*vance-callout.*Mind the gap.*vance-toggle\nsummary: More.*Hidden.*\$\$\ne=mc\^2\n\$\$.*href: https:\/\/example.com.*uri: vance:log/s,
  );
  await prose(page).getByRole('link', { name: 'Ship log' }).last().click();
  await expect(page.getByRole('textbox', { name: 'Page title' })).toHaveValue('Ship log');
});

test('the toolbar formats and links a selection, and undo takes it back', async ({ page, open, owner }) => {
  await open(PATH, 'Lighthouse\n');
  await prose(page)
    .getByText('Lighthouse')
    .dblclick({ position: { x: 10, y: 10 } });
  const toolbar = page.getByRole('toolbar', { name: 'Format' });
  await toolbar.getByRole('button', { name: 'Bold' }).click();
  await stored(owner).toBe('**Lighthouse**\n');
  await page.keyboard.press('Control+z');
  await stored(owner).toBe('Lighthouse\n');
  await toolbar.getByRole('button', { name: 'Turn Text into' }).click();
  await page.getByRole('menuitemradio', { name: 'Heading 2' }).click();
  await expect(prose(page)).toBeFocused();
  await page.keyboard.press('Control+k');
  await page.getByRole('textbox', { name: 'Address' }).fill('javascript:alert(1)');
  await expect(page.getByRole('button', { name: 'Apply' })).toBeDisabled();
  await page.getByRole('textbox', { name: 'Address' }).fill('example.com');
  await page.keyboard.press('Enter');
  await stored(owner).toBe('## [Lighthouse](https://example.com)\n');
});

test('the handle drags, duplicates, converts and deletes blocks', async ({ page, open, owner }) => {
  await open(PATH, 'one\n\ntwo\n\n- a\n- b\n');
  const handle = page.getByRole('button', { name: 'block menu' });
  const line = (text: string) => prose(page).getByText(text, { exact: true }).first();
  async function choose(text: string, item: string) {
    await line(text).hover();
    await handle.click();
    await page.getByRole('menuitem', { name: item }).click();
  }

  await line('two').hover();
  await handle.dragTo(line('one'), { targetPosition: { x: 5, y: 2 } });
  await stored(owner).toBe('two\n\none\n\n- a\n- b\n');
  await choose('b', 'Duplicate');
  await choose('one', 'Delete');
  await choose('two', 'Turn into');
  await page.getByRole('menuitemradio', { name: 'Quote' }).click();
  await caretAfter(line('a'));
  await page.keyboard.press('Control+Shift+ArrowDown');
  await stored(owner).toBe('> two\n\n- b\n- a\n- b\n');
});

test('pastes Markdown, web pages and images', async ({ page, open, owner }) => {
  await open(PATH, '');
  await prose(page).click();
  await paste(page, { 'text/plain': '## Plan\r\n\r\n- oats\r\n- rye\r\n' });
  await expect(prose(page).getByRole('listitem')).toHaveCount(2);
  await page.getByTestId('page-end').click();
  await paste(page, {
    'text/plain': 'ignored',
    'text/html': '<h3 style="color:red">Web</h3><p><b>bold</b><script>alert(1)</script></p>',
  });
  await stored(owner).toBe('## Plan\n\n- oats\n- rye\n\n### Web\n\n**bold**\n');

  await page.getByTestId('page-end').click();
  await paste(page, {
    'text/html': `<p>10<sup>3</sup> l of H<sub>2</sub>O, 1<sup>st</sup></p>
      <table><tr><th colspan=2>a</th><th>b</th></tr>
      <tr><td rowspan=2>c</td><td><ul><li>d</li><li>e</li></ul></td><td><pre>f\ng</pre></td></tr>
      <tr><td>h</td><td>i</td></tr></table>
      <ul><li><input type=checkbox checked> done</li></ul><details><summary>More</summary><p>j</p></details>
      <div class="highlight highlight-source-python notranslate"><pre><span class="pl-k">if</span> k:\n  pass</pre></div>`,
  });
  await stored(owner).toContain('```python\nif k:\n  pass\n```');
  await stored(owner).toContain(
    '10³ l of H₂O, 1st\n\n| a | | b |\n| - | - | - |\n| c | d<br>e | f<br>g |\n| | h | i |\n\n' +
      '- [x] done\n\n```vance-toggle\nsummary: More\n',
  );

  await page.getByTestId('page-end').click();
  await prose(page).evaluate(async (element) => {
    const canvas = new OffscreenCanvas(40, 20);
    canvas.getContext('2d');
    const clipboardData = new DataTransfer();
    clipboardData.items.add(new File([await canvas.convertToBlob()], 'sea chart.png', { type: 'image/png' }));
    element.dispatchEvent(new ClipboardEvent('paste', { clipboardData, bubbles: true, cancelable: true }));
  });
  await expect(page.getByRole('img', { name: 'sea chart' })).toHaveJSProperty('naturalWidth', 40);
  await stored(owner).toContain('![sea chart](vance:assets/sea%20chart.png)');
});

test('no link, card or image leads to a script, and anchors find their heading', async ({ page, open }) => {
  const filler = 'Filler\n\n'.repeat(60);
  await open(
    PATH,
    `[plain](javascript:alert(1)) [![linked](data:image/gif;base64,R0lGODlhAQABAAAAACw=)](JaVaScRiPt:alert(1)) [down](#the-end-1)\n\n` +
      `\`\`\`vance-link\nhref: "java\\tscript:alert(1)"\n\`\`\`\n\n$\\href{javascript:alert(1)}{x}$\n\n## The end\n\n${filler}## The end\n`,
  );
  await expect(prose(page).locator('.katex')).toBeVisible();
  await expect(prose(page).locator('[href]')).toHaveText(['down']);
  await page.getByRole('link', { name: 'down' }).click();
  await expect(page.getByRole('heading', { name: 'The end' }).last()).toBeInViewport();
});

test('the source view edits the stored text and merges with edits elsewhere', async ({
  page,
  open,
  owner,
}) => {
  const text = '* star\n\nmiddle\n\nfar\n\nlast\n';
  await open(PATH, text);
  await append(page, 'middle', '!');
  await page.getByRole('button', { name: 'Markdown' }).click();
  const source = page.getByRole('textbox', { name: 'Markdown source' });
  await expect(source).toHaveValue(text.replace('middle', 'middle!'));
  await source.fill('# New\n\n* star\n\nmiddle!\n\nfar\n\nlast\n');
  await owner.write(PATH, '* star\n\nmiddle!\n\nfar\n\nchanged\n');
  await page.getByRole('button', { name: 'Save', exact: true }).click();
  await expect(prose(page).getByRole('heading', { name: 'New' })).toBeVisible();
  expect(await owner.read(PATH)).toBe('# New\n\n* star\n\nmiddle!\n\nfar\n\nchanged\n');
});

test('a page with many kinds of block fits a phone and has no serious accessibility fault', async ({
  page,
  open,
}) => {
  await page.setViewportSize({ width: 375, height: 900 });
  const row = (cell: string) => `|${` ${cell} |`.repeat(8)}\n`;
  await open(
    PATH,
    `---\ntitle: Tides\n---\n\n## Head\n\n- [x] done\n\n[link](https://example.com) ${'long'.repeat(40)}\n\n` +
      `${row('head')}${row('-')}${row('cell')}\n~~~python\nprint(1)\n~~~\n\n` +
      '~~~vance-callout\ntitle: Note\nbody: Text\n~~~\n\n~~~vance-toggle\nsummary: More\n~~~\n\n~~~vance-toc\n~~~\n',
  );
  await expect(page.getByRole('note')).toBeVisible();
  expect(await page.getByRole('main').evaluate((main) => main.scrollWidth - main.clientWidth)).toBe(0);
  const { violations } = await new AxeBuilder({ page }).include('article').analyze();
  const serious = violations.filter(({ impact }) => impact === 'serious' || impact === 'critical');
  expect(serious.map(({ id, nodes }) => `${id}: ${nodes[0]?.html}`)).toEqual([]);
});
