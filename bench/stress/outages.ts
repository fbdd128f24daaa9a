import { equal, ok, rejects } from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { postgresPrograms, startPostgres } from '@/scripts/postgres-cluster';
import { block, page } from '@/tests/pages';
import { startServerProcess } from '@/tests/server-process';
import { until } from '@/tests/until';

const PAGE = 'outage.workpage.md';

/** Typing during an outage must show as unsaved, and be stored afterwards with nobody's help. */
async function rideOut(
  settings: Record<string, string>,
  begin: () => unknown,
  end: () => unknown,
): Promise<void> {
  const server = await startServerProcess(settings);
  try {
    const me = await server.addPerson();
    await me.write(
      PAGE,
      page('Before', block('bash', 'echo fine'), block('bash', 'sleep 1', { workspace: { name: 'slow' } })),
    );
    const tab = await me.openTab(PAGE);
    await tab.stored();
    const { runId } = await me.runBlock(PAGE, { block: 2, waitSeconds: 0 });

    await begin();
    const typed = `During ${'the outage '.repeat(20_000)}`.trim();
    tab.add(typed);
    await tab.failed();
    await rejects(me.write('refused.txt', typed));
    await new Promise((resolve) => setTimeout(resolve, 2000));
    const heard = tab.messages.length;
    await end();

    await until(
      () =>
        ok(
          tab.messages.slice(heard).some(({ type }) => type === 'stored'),
          'The tab was never saved',
        ),
      40,
    );
    tab.close();
    await until(async () => equal((await me.getRun(runId)).running, false), 40);
    equal((await me.runBlock(PAGE, { block: 1 })).tasks[0].log, 'fine\n');
    await server.restart('SIGKILL');
    const text = await me.read(PAGE);
    ok(text.includes(typed) && !text.includes('$run:'), 'The stored page is not what the tab had');
  } finally {
    await server.stop();
  }
}

export async function fullDisk(): Promise<string> {
  if (process.getuid?.() !== 0) return 'not run: mounting a small disk needs root';
  const disk = mkdtempSync(join(tmpdir(), 'damogran-disk-'));
  const filler = join(disk, 'filler');
  execFileSync('mount', ['-t', 'tmpfs', '-o', 'size=32m', 'tmpfs', disk]);
  try {
    const fill = () => rejects(async () => writeFileSync(filler, Buffer.alloc(2 ** 25)), /ENOSPC/);
    await rideOut({ DAMOGRAN_DATA: join(disk, 'data') }, fill, () => rmSync(filler));
  } finally {
    execFileSync('umount', ['--lazy', disk]);
    rmSync(disk, { recursive: true });
  }
  return 'shown as unsaved, and stored once there was room';
}

export async function lostDatabase(): Promise<string> {
  if (!postgresPrograms()) return 'not run: PostgreSQL is not installed';
  const cluster = await startPostgres();
  const dataDir = mkdtempSync(join(tmpdir(), 'damogran-outage-'));
  try {
    await rideOut({ DATABASE_URL: cluster.url, DAMOGRAN_DATA: dataDir }, cluster.stop, cluster.start);
  } finally {
    await cluster.remove();
    rmSync(dataDir, { recursive: true });
  }
  return 'shown as unsaved, and stored once the database was back';
}
