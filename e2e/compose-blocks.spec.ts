import { documentUrl } from '@/lib/documents/url';
import { block, manifest, page as pageOf } from '@/tests/pages';
import { blockAt, button, chooseAction, runToEnd } from './blocks';
import { expect, test } from './fixtures';

const PATH = 'blocks.workpage.md';

test('a run is followed live, goes on without its tab, and can be stopped', async ({ page, open, owner }) => {
  const script = String.raw`printf '10%%\r\033[32mhalf\033[0m\n'; sleep 600`;
  await open(PATH, pageOf(block('bash', script)));
  await button(page, 'Run').click();
  await expect(page.getByRole('log')).toHaveText('half');
  await expect(page.getByRole('log').getByText('half')).toHaveCSS('color', 'rgb(28, 116, 67)');
  expect(await owner.read(PATH)).toContain('$run:');

  await page.reload();
  await expect(page.getByRole('log')).toHaveText('half');
  await button(page, 'Stop').click();
  await expect(blockAt(page)).toContainText('Stopped after');
  await expect(page.getByRole('log')).toContainText('half');
});

test('what a run prints and writes after its tab has closed is there on return', async ({
  page,
  open,
  owner,
}) => {
  const script = 'echo lap 1; sleep 2; echo lap 2; echo finished > end.txt';
  await open(PATH, pageOf(block('bash', script, { task: { output: 'end.txt' } })));
  await button(page, 'Run').click();
  await expect(page.getByRole('log')).toContainText('lap 1');
  await page.goto('about:blank');
  await expect.poll(() => owner.read(PATH)).toContain('$output:');
  await page.goBack();
  await expect(page.getByRole('log')).toHaveText('lap 1 lap 2');
  await expect(page.getByRole('figure', { name: 'end.txt' })).toContainText('finished');
});

test('endless output leaves Stop working, and a long log keeps its start and end', async ({ page, open }) => {
  const long = String.raw`seq 1 2000000; head -c 5000000 /dev/zero | tr '\0' x; echo; echo the end`;
  await open(PATH, pageOf(block('bash', 'yes flood'), block('bash', long)));
  await button(blockAt(page), 'Run').click();
  await expect(page.getByRole('log')).toContainText('flood');
  await button(page, 'Stop').click();
  await expect(blockAt(page)).toContainText('Stopped after');

  await runToEnd(blockAt(page, 1));
  await button(blockAt(page, 1), 'Show from the start').click();
  await expect
    .poll(async () =>
      (await blockAt(page, 1).getByRole('log').textContent())!.replace(/\n5\n[\d\n]*|x{9,}/g, '…'),
    )
    .toMatch(/^1\n2\n3\n4….*left out\]\n…\nthe end\n$/);
});

test('a task that is killed, or loses its server, ends, and Run works again', async ({
  page,
  open,
  server,
}) => {
  await open(
    PATH,
    pageOf(
      block('python', 'import os\nos.kill(os.getpid(), 9)'),
      block('bash', 'echo begun; [ -e once ] || { touch once; sleep 600; }'),
    ),
  );
  await button(blockAt(page), 'Run').click();
  await expect(blockAt(page)).toContainText('Failed after');

  await button(blockAt(page, 1), 'Run').click();
  await expect(blockAt(page, 1).getByRole('log')).toHaveText('begun');
  await server.restart('SIGKILL');
  await expect(blockAt(page, 1)).toContainText('Interrupted');
  await runToEnd(blockAt(page, 1));
});

test('an error leads with its message and marks its line until the code changes', async ({ page, open }) => {
  await open(PATH, pageOf(block('python', 'rows = []\nfirst = rows[0]')));
  await button(page, 'Run').click();
  await expect(blockAt(page).getByRole('alert')).toHaveText(
    /^IndexError: list index out of range.*Line 2first = rows\[0\]/,
  );
  await expect(blockAt(page).locator('.code-problem-line')).toHaveAttribute('data-line', '2');
  await expect(page.getByText('most recent call last')).toBeHidden();
  await page.getByText('Traceback', { exact: true }).click();
  await expect(page.getByText('most recent call last')).toBeVisible();
  await button(page, 'Line 2').click();
  await page.keyboard.type(' # later');
  await expect(blockAt(page)).toContainText('rows[0] # later');
  await expect(blockAt(page)).toContainText('Out of date');
  await expect(blockAt(page).locator('.code-problem-line')).toHaveCount(0);
});

test('Run All Until shows its place, skips manual blocks and stops at a failure', async ({ page, open }) => {
  const blocks = [
    block('bash', 'echo manual', { autoRun: false }),
    block('bash', 'sleep 600'),
    block('bash', 'echo last'),
  ];
  await open(PATH, pageOf(block('bash', 'echo first'), ...blocks));
  await chooseAction(blockAt(page, 3), 'Run All Until');
  await expect(blockAt(page, 2)).toContainText('Running (2/3)');
  await expect(blockAt(page, 3)).toContainText('Waiting (3/3)');
  await button(blockAt(page, 2), 'Stop').click();
  await expect(button(page, 'Run')).toHaveCount(4);
  await expect(page.getByRole('log')).toHaveText(['first']);
  await chooseAction(blockAt(page, 3), 'Clear All Output');
  await expect(page.getByTestId('run-result')).toHaveCount(0);

  await button(page, 'Document actions').click();
  await page.getByRole('menuitem', { name: 'Run all blocks' }).click();
  await expect(blockAt(page, 3)).toContainText('Waiting (3/3)');
  await button(blockAt(page, 3), 'Stop').click();
  await expect(button(page, 'Run')).toHaveCount(4);
});

test('wrong settings are kept and marked, and extra tasks offer a full block', async ({
  page,
  open,
  owner,
}) => {
  await open(PATH, pageOf(block('bash', 'echo script')));
  await button(page, 'Settings').click();
  await page.getByRole('textbox', { name: 'Settings' }).click();
  await page.keyboard.press('ControlOrMeta+a');
  await page.keyboard.insertText('workspace: {name: w}\nexports: []');
  await expect(blockAt(page).getByRole('alert')).toHaveText(/export.*Line 2/);
  await expect(button(page, 'Run')).toBeDisabled();
  await expect.poll(() => owner.read(PATH)).toContain('exports: []');

  await page.keyboard.press('ControlOrMeta+a');
  await page.keyboard.insertText(
    'workspace: {name: w}\ntasks:\n- type: exec\n- {type: exec, command: echo extra}',
  );
  await button(page, 'Convert to a full compose block').click();
  await expect(page.getByRole('textbox', { name: 'Manifest' })).toContainText('echo script');
  await runToEnd(blockAt(page));
  await expect(page.getByRole('log')).toHaveText(['script', 'extra']);
});

test('a viewer reads, and a runner runs after confirming what reaches beyond the app', async ({
  owner,
  server,
  otherBrowser,
}) => {
  const path = `app/${PATH}`;
  const more = {
    title: 'Price list',
    showSource: false,
    import: [{ from: 'vance:/prices.txt', to: 'prices.txt' }],
  };
  await owner.write('app/_app.yaml', '$meta: {kind: application, app: workbook}\ntitle: App\n');
  await owner.write('prices.txt', 'oats 3');
  await owner.write(path, pageOf(block('bash', 'cat prices.txt', more), block('bash', 'echo shown')));
  const person = await server.addPerson();
  await owner.share(person.email, 'viewer');
  const tab = await otherBrowser(person);
  await tab.goto(documentUrl(owner.projectId, path));
  await expect(blockAt(tab)).toContainText('Price list');
  await expect(tab.getByText('cat prices.txt')).toHaveCount(0);
  await expect(blockAt(tab, 1).getByRole('textbox')).not.toBeEditable();
  await expect(tab.getByTestId('compose-block').getByRole('button')).toHaveCount(0);

  await owner.share(person.email, 'runner');
  await button(blockAt(tab), 'Run').click();
  await expect(tab.getByRole('dialog')).toContainText('It reads prices.txt.');
  await button(tab, 'Cancel').click();
  await button(blockAt(tab), 'Run').click();
  await button(tab.getByRole('dialog'), 'Run').click();
  await expect(tab.getByRole('log')).toHaveText('oats 3');
  await expect(button(tab, 'Settings')).toHaveCount(0);
});

test('a compose document runs, clears, completes keys and marks mistakes', async ({ page, open, owner }) => {
  const path = 'job.compose.yaml';
  await open(path, manifest('js', 'console.log(6 * 7)', { title: 'The job' }));
  await button(page, 'Run').click();
  await expect(page.getByRole('log')).toHaveText('42');
  await button(page, 'Clear Output').click();
  await expect(page.getByText('No output yet')).toBeVisible();

  await page.getByRole('tab', { name: 'Edit' }).click();
  await page.locator('.view-lines').click();
  await page.keyboard.press('ControlOrMeta+End');
  await page.keyboard.type('autoR');
  await expect(async () => {
    await page.keyboard.press('Control+Space');
    await expect(page.locator('.suggest-widget')).toContainText('autoRun', { timeout: 1000 });
  }).toPass();
  await page.keyboard.press('Tab');
  await expect.poll(() => owner.read(path)).toContain('autoRun:');
  await page.keyboard.press('ControlOrMeta+a');
  await page.keyboard.insertText('workspace: {name: w}\nautoRun: perhaps');
  await expect(page.getByRole('tabpanel').getByRole('alert').filter({ hasText: 'Line 2' })).toContainText(
    'autoRun',
  );
  await expect(page.locator('.squiggly-error')).toBeVisible();
});
