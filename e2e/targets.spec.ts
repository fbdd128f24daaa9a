import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { parse } from 'yaml';
import { startCommand } from '@/tests/command-process';
import { block, page as pageOf } from '@/tests/pages';
import { blockAt, runToEnd } from './blocks';
import { expect, test } from './fixtures';

test('the settings give the command for a daemon, list it, and a block runs on it', async ({
  page,
  owner,
  open,
}) => {
  const dir = mkdtempSync(join(tmpdir(), 'damogran-target-'));
  await page.goto('/settings/targets');
  await expect(page.getByText('No machine is connected.')).toBeVisible();
  await page.getByLabel('Whose runs it takes').selectOption(owner.projectId);
  await page.getByLabel('Daemon name').fill('lab');
  const command = await page.getByRole('textbox', { name: 'Command' }).inputValue();
  const settings = parse(await page.getByRole('textbox', { name: 'Settings of the block' }).inputValue());

  const args = command.split(' ').map((word) => (word === '.' ? dir : word));
  const daemon = startCommand([...args.slice(1), '--allow', 'pwd'], { DAMOGRAN_TOKEN: owner.token });
  try {
    await expect(page.getByRole('list', { name: 'Connected targets' })).toContainText(
      'Daemon “lab” of Test project',
    );
    await open('lab.workpage.md', pageOf(block('bash', 'pwd', settings)));
    await runToEnd(blockAt(page));
    await expect(blockAt(page).getByRole('log')).toContainText(dir);
  } finally {
    await daemon.stop();
    rmSync(dir, { recursive: true });
  }
});
