export const API_ROOT = '/brain/default';

export function encodePath(path: string): string {
  return path.split('/').map(encodeURIComponent).join('/');
}

/** Where a document or a folder opens in the browser. */
export function documentUrl(projectId: string, path: string): string {
  return path ? `/p/${projectId}/${encodePath(path)}` : `/p/${projectId}`;
}

/** The reverse of `documentUrl`. */
export function readDocumentUrl(pathname: string): { projectId: string; path: string } {
  const [, , projectId = '', ...parts] = pathname.split('/');
  return { projectId, path: parts.map(decodeURIComponent).join('/') };
}

export const LINK_OFF = 'This link is switched off, or it never existed. Ask its owner for a new one.';
