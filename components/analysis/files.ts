import { request, workspaceFileUrl } from '@/components/api/urls';
import { viewKindOf } from '@/components/outputs/document-file';
import { type ShownFile, shownFile } from '@/components/outputs/shown-file';
import { toast, toastError, toastWhile } from '@/components/ui/toast';
import { folderOf, joinPath, nameOf } from '@/lib/documents/paths';
import type { OpenDocument } from '@/lib/documents/types';
import { formatWorkspaceUri, inSameWorkspace } from '@/lib/manifest/uri';
import { workspaceChanged } from './state';

/** A file or folder of a workspace, as a document's blocks find it. */
export interface WorkspacePlace {
  document: OpenDocument;
  workspace: string;
  path: string;
}

const UNITS = ['bytes', 'KB', 'MB', 'GB', 'TB'];

export function formatSize(bytes: number): string {
  const power = Math.min(UNITS.length - 1, Math.floor(Math.log2(bytes || 1) / 10));
  const amount = bytes / 1024 ** power;
  return `${amount.toLocaleString(undefined, { maximumFractionDigits: amount < 10 ? 1 : 0 })} ${UNITS[power]}`;
}

export function countOf(count: number, noun: string): string {
  return `${count.toLocaleString()} ${noun}${count === 1 ? '' : 's'}`;
}

export function urlOf({ document, workspace, path }: WorkspacePlace): string {
  return workspaceFileUrl(document.projectId, document.baseDir, formatWorkspaceUri(workspace, path));
}

export function previewOf({ document, workspace, path }: WorkspacePlace, modifiedAt: number): ShownFile {
  const { projectId, baseDir: base } = document;
  const kind = path.endsWith('.frame') ? 'records' : viewKindOf({ projectId, path, kind: 'text' });
  // A name without an ending, such as Makefile or .gitignore, is mostly text.
  const mime = nameOf(path).lastIndexOf('.') <= 0 ? 'text/plain' : undefined;
  const uri = formatWorkspaceUri(workspace, path);
  const picture = (address: string) => {
    const near = inSameWorkspace(uri, folderOf(path), address);
    return near && workspaceFileUrl(projectId, base, near);
  };
  return shownFile(
    { in: 'workspace', projectId, base, uri },
    { name: path, kind, mime, picture, version: String(modifiedAt) },
  );
}

/** A file of a dropped folder has the path within it. */
type Upload = File & { relativePath?: string };

async function send(folder: WorkspacePlace, files: Upload[], replace: boolean): Promise<void> {
  const taken: Upload[] = [];
  for (const file of files) {
    const path = (file.relativePath ?? file.name).replace(/^\.?\//, '');
    const url = urlOf({ ...folder, path: joinPath(folder.path, path) });
    if (!replace && (await fetch(url, { method: 'HEAD' })).ok) taken.push(file);
    else await request(replace ? `${url}&replace` : url, { method: 'PUT', body: file });
  }
  if (taken.length === 0) return;
  const message = taken.length === 1 ? `${taken[0]?.name} is` : `${countOf(taken.length, 'file')} are`;
  toast(`${message} already in the workspace.`, { label: 'Replace', run: () => upload(folder, taken, true) });
}

/** Replaces nothing without being asked to. */
export function upload(folder: WorkspacePlace, files: Upload[], replace = false): void {
  if (files.length === 0) return;
  toastWhile(`Uploading ${countOf(files.length, 'file')}…`, send(folder, files, replace))
    .catch(toastError)
    .finally(workspaceChanged);
}
