import { expect, test } from './fixtures';

test('an uploaded picture and PDF are shown', async ({ page, owner }) => {
  const show = async (path: string, bytes: Buffer) => {
    await owner.write(path, bytes);
    await page.goto(`/p/${owner.projectId}/${path}`);
  };
  await show('shot.png', await page.screenshot({ clip: { x: 0, y: 0, width: 40, height: 20 } }));
  await expect(page.getByRole('img', { name: 'shot.png' })).toHaveJSProperty('naturalWidth', 40);

  // A browser without a window has no viewer, but it is handed the file all the same.
  await page.addInitScript(() => Object.defineProperty(navigator, 'pdfViewerEnabled', { value: true }));
  // The page's policy lets it frame a blob but not fetch one, so the test notes each as it is made.
  await page.addInitScript(() => {
    const make = URL.createObjectURL;
    URL.createObjectURL = (blob) => {
      const url = make(blob);
      Reflect.set(window, url, blob);
      return url;
    };
  });
  const pdf = await page.pdf();
  await show('paper.pdf', pdf);
  const handed = await page.locator('iframe[title="paper.pdf"]').evaluate((frame: HTMLIFrameElement) => {
    const { type, size }: Blob = Reflect.get(window, frame.src.replace(/#.*/, ''));
    return { type, size };
  });
  expect(handed).toEqual({ type: 'application/pdf', size: pdf.length });
});

test('a chart document has a view that follows its text', async ({ page, open, owner }) => {
  const chart = (name: string) =>
    `$meta: {kind: chart}\nchart: {chartType: donut}\nseries: [{data: [{name: ${name}, value: 2}]}]\n`;
  await open('share.yaml', chart('Oats'));
  await expect(page.getByRole('img', { name: 'donut chart' })).toContainText('Oats');
  await owner.write('share.yaml', chart('Rye'));
  await expect(page.getByRole('img', { name: 'donut chart' })).toContainText('Rye');
});
