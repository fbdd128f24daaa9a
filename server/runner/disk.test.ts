import { once } from 'node:events';
import { appendFileSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import type { RunResult } from '@/lib/runs/types';
import { createDiskGuard } from './disk';
import type { RunRequest } from './types';

const request = () => ({ manifest: { workspace: {} }, signal: new AbortController().signal }) as RunRequest;
const ended = (status: RunResult['status']): RunResult => ({ status, workspace: 'w', log: '', tasks: [] });
const succeed = async () => ended('success');
const untilStopped = ({ signal }: RunRequest) => once(signal, 'abort').then(() => ended('cancelled'));

function scratch() {
  const folder = mkdtempSync(join(tmpdir(), 'damogran-disk-'));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  return { folder, file: join(folder, 'big') };
}

test('a workspace past its limit stops its run and takes no other, until it is smaller', async () => {
  const { folder, file } = scratch();
  const guard = createDiskGuard(folder, { workspaceBytes: 1000, diskReserveBytes: 0 });
  writeFileSync(file, 'x'.repeat(1001));
  expect(await guard(folder, request(), untilStopped)).toMatchObject({
    status: 'failure',
    error: expect.stringContaining('holds more than'),
  });
  await expect(guard(folder, request(), succeed)).rejects.toThrow('holds more than');
  rmSync(file);
  expect(await guard(folder, request(), succeed)).toMatchObject({ status: 'success' });
});

test('a run that eats into the reserve of the disk is stopped', async () => {
  const { folder, file } = scratch();
  const guard = createDiskGuard(folder, { workspaceBytes: Infinity, diskReserveBytes: Infinity });
  const filling = setInterval(() => appendFileSync(file, Buffer.alloc(2 ** 23, 1)), 50);
  const result = await guard(folder, request(), untilStopped).finally(() => clearInterval(filling));
  expect(result).toMatchObject({ status: 'failure', error: expect.stringContaining('nearly full') });
});
