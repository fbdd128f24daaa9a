import { resolve } from 'node:path';
import { backUp } from '@/server/backup/backup';
import { restore } from '@/server/backup/restore';
import { readSettings } from '@/server/settings';

export async function backupCommand(file: string): Promise<number> {
  await backUp(readSettings(), resolve(file));
  console.log(`Wrote ${file}. It holds the key to all secrets, so keep it private.`);
  console.log('It has documents, history and outputs, but not the files, packages and state in workspaces.');
  return 0;
}

export async function restoreCommand(file: string): Promise<number> {
  const settings = readSettings();
  await restore(settings, resolve(file));
  console.log(`Restored ${file} into ${settings.dataDir}. Start the server with the same settings.`);
  console.log('A backup has no workspaces: run blocks again to get back their files, packages and state.');
  return 0;
}
