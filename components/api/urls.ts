import { nameOf } from '@/lib/documents/paths';
import type { DocumentEntry } from '@/lib/documents/types';
import { API_ROOT, encodePath } from '@/lib/documents/url';

// Each of these saves the file instead of showing it when `download` is added to its query.

export function documentBytesUrl(projectId: string, path: string): string {
  return `${API_ROOT}/projects/${projectId}/documents/${encodePath(path)}`;
}

/** A run's own copy of an output, which never changes. */
export function keptOutputUrl(runId: string, hash: string, path: string): string {
  return `${API_ROOT}/compose/run/${runId}/outputs/${hash}/${encodeURIComponent(nameOf(path))}`;
}

/** The file as the workspace holds it now. `base` is the folder of the document that lists it. */
export function workspaceFileUrl(projectId: string, base: string, uri: string): string {
  return `${API_ROOT}/projects/${projectId}/workspace/file?${new URLSearchParams({ uri, base })}`;
}

/** `fetch` that throws the server's own sentence when it declines. */
export async function request(url: string, init?: RequestInit): Promise<Response> {
  const response = await fetch(url, init);
  if (response.ok) return response;
  const body: { error?: string; message?: string } = await response.json().catch(() => ({}));
  throw new Error(body.error ?? body.message ?? `The server answered with status ${response.status}.`);
}

/** Never overwrites: a path that is taken gets a number. */
export async function uploadDocument(projectId: string, path: string, content: Blob): Promise<DocumentEntry> {
  return (await request(documentBytesUrl(projectId, path), { method: 'POST', body: content })).json();
}
