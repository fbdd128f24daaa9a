import { documentUrl } from '@/lib/documents/url';
import { block, page as pageOf } from '@/tests/pages';
import { runToEnd } from './blocks';
import { expect, test } from './fixtures';

test('views are reached from each other without loading a page, and without breaking the policy', async ({
  page,
  owner,
}) => {
  await owner.write('app/_app.yaml', 'title: Tides');
  await owner.write('app/notes.txt', 'high water');
  const violations: string[] = [];
  page.on(
    'console',
    (message) => /Content.Security.Policy/i.test(message.text()) && violations.push(message.text()),
  );
  await page.goto('/settings/tokens');
  await page.evaluate(() => Object.assign(window, { loadedOnce: true }));
  await page.getByRole('navigation', { name: 'Settings' }).getByRole('link', { name: 'Account' }).click();
  await expect(page).toHaveURL('/settings/account');
  await page
    .getByRole('link', { name: /Damogran|Home/ })
    .first()
    .click();
  await page.locator(`a[href="${documentUrl(owner.projectId, 'app')}"]`).click();
  await expect(page).toHaveURL(new RegExp(`/p/${owner.projectId}/app`));
  expect(await page.evaluate(() => 'loadedOnce' in window)).toBe(true);

  await page.goto(documentUrl(owner.projectId, 'app/notes.txt'));
  await expect(page.locator('.monaco-editor')).toContainText('high water');
  expect(violations).toEqual([]);
});

test('no script from a page, an output, an upload or a file name runs in our origin', async ({
  page,
  open,
  owner,
  context,
}) => {
  const attack = 'localStorage.setItem(1,1)';
  const html = `<img src=x onerror=${attack}><script>${attack}</script>`;
  await owner.write('upload.html', html);
  await owner.write('upload.svg', `<svg xmlns="http://www.w3.org/2000/svg"><script>${attack}</script></svg>`);
  await owner.write('upload.js', attack);
  await owner.write(`<img src=x onerror=${attack}>.txt`, '');
  const shown = `<p>before</p><script>document.body.append('script ran'); ${attack}; parent.${attack}</script>`;
  const script = `cat > o.html <<'E'\n${shown}\nE\necho '${html}' | tee o.md`;
  await open(
    'p.workpage.md',
    pageOf(
      `---\ntitle: ${html}\n---`,
      html,
      `[link](<javascript:${attack}>)`,
      block('bash', script, { task: { outputs: ['o.html', 'o.md'] } }),
    ),
  );
  await runToEnd(page.getByTestId('compose-block'));
  await expect(page.frameLocator('iframe').locator('body')).toContainText('script ran');
  await page.getByText('link', { exact: true }).click({ modifiers: ['Control'] });

  // Even markup that got into the page would not run.
  const bytes = (name: string) => `/brain/default${owner.documentRoute(name)}`;
  await page.evaluate(
    ([markup, src]) => {
      document.body.insertAdjacentHTML('beforeend', markup!);
      return new Promise((done) =>
        document.body.append(
          Object.assign(document.createElement('script'), { src, onerror: done, onload: done }),
        ),
      );
    },
    [html, bytes('upload.js')],
  );
  const tab = await context.newPage();
  for (const name of ['upload.html', 'upload.svg']) await tab.goto(bytes(name));
  expect(await page.evaluate(() => localStorage.getItem('1'))).toBeNull();
});
