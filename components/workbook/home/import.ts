import { downloadZip } from 'client-zip';
import { request } from '@/components/api/urls';
import { tellNotes } from '@/components/notebooks/notes';
import { isLitter } from '@/lib/documents/names';
import { API_ROOT } from '@/lib/documents/url';
import { limits } from '@/lib/limits';

/** A folder is zipped here, so that the server has one way in. */
export async function zipOfFolder(chosen: File[]): Promise<Blob> {
  const files = chosen.filter((file) => !isLitter(file.webkitRelativePath));
  if (
    files.length > limits.importFiles ||
    files.reduce((sum, file) => sum + file.size, 0) > limits.importBytes
  ) {
    throw new Error(
      `An import may hold at most ${limits.importFiles} files and ${limits.importBytes / 2 ** 20} MB.`,
    );
  }
  return downloadZip(files.map((file) => ({ name: file.webkitRelativePath, input: file }))).blob();
}

export async function importZip(projectId: string, title: string, zip: Blob): Promise<{ folder: string }> {
  const url = `${API_ROOT}/projects/${projectId}/apps?${new URLSearchParams({ title })}`;
  const { folder, notes } = await (await request(url, { method: 'POST', body: zip })).json();
  tellNotes(notes);
  return { folder };
}
