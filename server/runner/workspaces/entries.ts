import { Refusal } from '@/lib/errors';
import { listFiles, openFile, type WorkspaceEntry } from '@/server/sandbox/files';

/** Null in place of the refusal to read something that is not there. */
export function unlessMissing<T>(reading: Promise<T>): Promise<T | null> {
  return reading.catch((error: unknown) => {
    if (error instanceof Refusal && error.code === 'not_found') return null;
    throw error;
  });
}

export function entriesIn(folder: string, path: string): Promise<WorkspaceEntry[] | null> {
  return unlessMissing(listFiles(folder, path));
}

export async function hasFile(folder: string, path: string): Promise<boolean> {
  const file = await unlessMissing(openFile(folder, path));
  await file?.close();
  return file !== null;
}
