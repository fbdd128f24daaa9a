import { documentUrl } from '@/lib/documents/url';
import { block, page as pageOf } from '@/tests/pages';
import { blockAt, button } from './blocks';
import { expect, test } from './fixtures';

const PATH = 'sales/report.workpage.md';
const APP = '$meta: { kind: application, app: workbook }\ntitle: Sales\n';
const HEAD = `---
title: Sales report
params:
  region: { label: Region, choices: [north, south], default: north }
  top: { label: Rows, default: 3, min: 1, description: How many products to list }
  since: { label: Since, default: 2026-01-01 }
  gross: { label: With tax, default: false }
---`;

test('an editor adds a parameter, and a runner uses the page as an app', async ({
  page,
  owner,
  open,
  server,
  otherBrowser,
}) => {
  await owner.write('sales/_app.yaml', APP);
  const hidden = { showSource: false };
  await open(
    PATH,
    pageOf(
      HEAD,
      'The best sellers of one region.',
      block('bash', 'echo "$PARAM_NOTE" > note.txt', hidden),
      block('python', 'print(open("note.txt").read().strip(), params["region"], params["top"] * 2)', hidden),
    ),
  );
  await button(page, 'Edit parameters').click();
  await button(page, 'Add a parameter').click();
  const added = page.getByRole('group', { name: 'Parameter 5' });
  await added.getByLabel('Name').fill('a note');
  await button(page, 'Save').click();
  await expect(page.getByRole('dialog')).toContainText('A name starts with a letter');
  await added.getByLabel('Name').fill('note');
  await added.getByLabel('Default').fill('007');
  await button(page, 'Save').click();
  await expect(page.getByLabel('note', { exact: true })).toHaveValue('007');

  const runner = await server.addPerson('runner');
  await owner.share(runner.email, 'runner', 'sales');
  const app = await otherBrowser(runner);
  await app.goto(documentUrl(owner.projectId, PATH));
  await app.getByLabel('Rows').fill('many');
  await expect(app.getByRole('form')).toContainText('It must be a number');
  await expect(button(app, 'Run')).toHaveCount(1);
  await expect(button(app, 'Run')).toBeDisabled();
  await app.getByLabel('Region').selectOption('south');
  await app.getByLabel('Rows').fill('4');
  await app.keyboard.press('Enter');
  await expect(app.getByRole('log')).toHaveText('007 south 8');
  await expect(app.getByRole('form')).toContainText('Done in');

  await expect(page.getByLabel('Rows')).toHaveValue('4');
  await button(page, 'Back to the defaults').click();
  await expect(blockAt(page, 1)).toContainText('Out of date');
  await expect(page.getByLabel('Region')).toHaveValue('north');
});

test('a schedule is set and paused, and its failure shows on the home page', async ({
  page,
  owner,
  open,
}) => {
  test.slow();
  await open('night.workpage.md', pageOf(HEAD, block('bash', 'exit $PARAM_TOP')));
  await button(page, 'Schedule').click();
  const dialog = page.getByRole('dialog');
  await dialog.getByLabel('Repeat').selectOption('Monday to Friday');
  await dialog.getByLabel('At', { exact: true }).fill('06:30');
  await expect(dialog.getByLabel('Cron expression')).toHaveValue('30 6 * * 1-5');
  await dialog.getByLabel('Time zone').fill('Berlin');
  await expect(dialog).toContainText('not a time zone');
  await dialog.getByLabel('Time zone').fill('Europe/Berlin');
  await dialog.getByLabel('Cron expression').fill('* * * * *');
  await dialog.getByLabel('Rows').fill('7');
  await button(dialog, 'Save').click();
  await expect.poll(() => owner.trpc.schedules.alerts.query(), { timeout: 90_000 }).toHaveLength(1);

  await button(page, 'Schedule').click();
  await expect(dialog).toContainText('Runs as');
  await button(dialog, 'Pause').click();
  await expect(dialog).toBeHidden();
  await button(page, 'Schedule').click();
  await expect(button(dialog, 'Resume')).toBeVisible();

  await page.goto('/');
  const alerts = page.getByRole('region', { name: 'Schedules that need a look' });
  await expect(alerts).toContainText(/Sales report.*Block 1: .*7/);
  await button(alerts, 'Dismiss Sales report').click();
  await expect(alerts).toBeHidden();
});
