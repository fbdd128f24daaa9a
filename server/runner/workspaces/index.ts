import { existsSync } from 'node:fs';
import { rename } from 'node:fs/promises';
import { basename, dirname, join } from 'node:path';
import { Refusal } from '@/lib/errors';
import type { WorkspaceType } from '@/lib/manifest/schema';
import { createWorkspace, removeWorkspace } from '@/server/sandbox/files';
import { codeOf } from '@/server/sandbox/folders';
import type { Sandbox } from '@/server/sandbox/types';
import type { Context } from '../context';
import { provisionGit } from './git';
import { provisionNode } from './node';
import { provisionPython } from './python';
import { readRecord, type WorkspacePlace, type WorkspaceRecord, writeRecord } from './record';
import type { Provisioner } from './types';

const provisioners: Record<WorkspaceType, Provisioner | null> = {
  temp: null,
  ephemeral: null,
  python: provisionPython,
  node: provisionNode,
  git: provisionGit,
};

export async function discard(place: WorkspacePlace, sandbox: Sandbox): Promise<void> {
  await sandbox.forget(place.folder);
  // One rename ends the workspace, so a crash during the removal cannot leave half of it in use.
  const leftover = join(dirname(place.home), `.removed-${basename(place.home)}`);
  await removeWorkspace(leftover);
  await rename(place.home, leftover).catch((error: unknown) => {
    if (codeOf(error) !== 'ENOENT') throw error;
  });
  await removeWorkspace(leftover);
}

export async function provision(place: WorkspacePlace, sandbox: Sandbox, context: Context): Promise<void> {
  const { name, type, clear } = context.request.manifest.workspace;
  const found = readRecord(place);
  // An ephemeral workspace is only ever found after a crash.
  const startsOver = clear || found?.type === 'ephemeral';
  if (startsOver) await discard(place, sandbox);
  const kept = startsOver ? null : found;
  if (kept && type && kept.type !== type) {
    throw new Refusal(
      'conflict',
      `The workspace "${name}" has the type ${kept.type}, not ${type}. Give another name, or run once with ` +
        '"clear: true", which removes its files.',
    );
  }
  const record: WorkspaceRecord = kept ?? { type: type ?? 'temp' };
  const remember = (change: Partial<WorkspaceRecord>): Promise<void> =>
    writeRecord(place, Object.assign(record, change));
  if (!kept) {
    // A process that was started ahead may sit in a folder that is gone.
    if (!existsSync(place.folder)) await sandbox.forget(place.folder);
    await createWorkspace(place.folder);
    await remember({});
  }
  await provisioners[record.type]?.({
    ...context,
    workspace: { folder: place.folder, sandbox },
    record,
    remember,
  });
}
