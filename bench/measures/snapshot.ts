import { execFile } from 'node:child_process';
import { randomBytes } from 'node:crypto';
import { mkdirSync, readdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { promisify } from 'node:util';
import type { Entry } from '@/lib/ledger/work';
import { scanFolder } from '@/server/ledger/scan';
import { block, page } from '@/tests/pages';
import { check, median, sample, timed } from '../timing';
import type { Measure, Reading } from './types';

const FILES = 20_000;
const PER_FOLDER = 100;
const sizes = { 'source-sized': (index: number) => 1000 + ((index * 7919) % 22_000), tiny: () => 32 };

function fill(folder: string, sizeOf: (index: number) => number): void {
  for (let index = 0; index < FILES; index++) {
    const parent = join(folder, `part-${Math.floor(index / PER_FOLDER)}`);
    if (index % PER_FOLDER === 0) mkdirSync(parent, { recursive: true });
    writeFileSync(join(parent, `file-${index}.txt`), randomBytes(sizeOf(index)));
  }
}

async function sha256sum(cwd: string): Promise<string[]> {
  const options = { cwd, maxBuffer: 2 ** 26 };
  const { stdout } = await promisify(execFile)(
    'sh',
    ['-c', 'find part-* -type f -exec sha256sum {} +'],
    options,
  );
  return stdout.trim().split('\n');
}

const linesOf = (entries: Entry[]): string[] => entries.map(({ sha256, path }) => `${sha256}  ${path}`);
const typical = async (work: () => Promise<unknown>) => median(await sample(3, () => timed(work), 1));

export const snapshot: Measure = async ({ server, me }) => {
  const readings: Reading[] = [];
  for (const [name, sizeOf] of Object.entries(sizes)) {
    const path = `${name}.workpage.md`;
    const key = { projectId: me.projectId, path };
    await me.write(path, page(block('bash', ':', { workspace: { name } })));
    await me.runBlock(path);
    const workspaces = join(server.dataDir, 'workspaces');
    const folder = join(workspaces, readdirSync(workspaces)[0] ?? '', name, 'files');
    fill(folder, sizeOf);

    const goal = 2 * (await typical(() => sha256sum(folder)));
    const scan = () => scanFolder(folder, { paths: ['.'], excluded: [] });
    check(linesOf((await scan()).snapshot.files).sort(), (await sha256sum(folder)).sort());
    check((await me.json('POST', '/verify', key)).snapshot.inputs, FILES + 2);
    const checkPage = async () =>
      check((await me.json('GET', `/verify?${new URLSearchParams(key)}`)).status, 'verified');
    readings.push(
      { label: `Snapshot a folder of 20,000 ${name} files`, value: await typical(scan), unit: 'ms', goal },
      {
        label: '… and check a page with them in its workspace',
        value: await typical(checkPage),
        unit: 'ms',
        goal,
      },
    );
  }
  return readings;
};
