import { api } from '@/components/api/client';
import { uploadDocument } from '@/components/api/urls';
import { toast, toastError, toastWhile } from '@/components/ui/toast';
import { ASSETS, COMPOSE_ENDING, joinPath, PAGE_ENDING, pathFrom } from '@/lib/documents/paths';
import type { DocumentEntry } from '@/lib/documents/types';
import { documentUrl } from '@/lib/documents/url';
import { messageOf } from '@/lib/errors';
import { openDialog } from '../dialogs';
import { areaOf, rootOf, titleOf, type View } from '../shell/view';
import type { Item } from './items';

export function newDocument(view: View, folder = rootOf(view)): void {
  openDialog(import('./new-document-dialog'), { view, folder });
}

export function importPages(view: View): void {
  openDialog(import('@/components/notebooks/import-dialog'), {
    projectId: view.projectId,
    folder: rootOf(view),
  });
}

export function exportPage(page: Pick<DocumentEntry, 'projectId' | 'path'>): void {
  openDialog(import('@/components/notebooks/export-dialog'), page);
}

export function openTrash(view: View): void {
  openDialog(import('./trash-dialog'), { view });
}

export function share(view: View): void {
  openDialog(import('../sharing/share-dialog'), { area: areaOf(view), title: titleOf(view) });
}

export async function moveToTrash(
  projectId: string,
  { path, label }: Item,
  go: (url: string) => void,
): Promise<void> {
  const id = await api.documents.delete.mutate({ projectId, path });
  const run = () =>
    api.trash.restore.mutate({ id }).then((back) => go(documentUrl(projectId, back)), toastError);
  toast(`“${label}” is in the trash.`, { label: 'Undo', run });
}

/** A workbook keeps its uploads in one section, but for what can be run and what was dropped on another. */
export async function upload(view: View, files: File[], folder?: string): Promise<void> {
  for (const file of files) {
    const isAsset = view.app && ![PAGE_ENDING, COMPOSE_ENDING].some((ending) => file.name.endsWith(ending));
    const target = folder ?? (isAsset ? joinPath(rootOf(view), ASSETS) : rootOf(view));
    const uploaded = uploadDocument(view.projectId, joinPath(target, file.name), file);
    await toastWhile(`Uploading ${file.name}…`, uploaded).then(
      ({ path }) => toast(`Uploaded ${pathFrom(rootOf(view), path)}.`),
      (error) => toastError(`${file.name} was not uploaded. ${messageOf(error)}`),
    );
  }
}

export function chooseUploads(view: View, folder?: string): void {
  const input = Object.assign(document.createElement('input'), { type: 'file', multiple: true });
  input.onchange = () => upload(view, [...(input.files ?? [])], folder);
  input.click();
}
