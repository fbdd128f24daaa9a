import { Refusal } from '@/lib/errors';
import { limits } from '@/lib/limits';

/** A `vance:` URI after resolution: no leading slash, no `..`. A null project is the caller's own. */
export interface DocumentRef {
  project: string | null;
  path: string;
}

export function schemeOf(uri: string): string | null {
  return /^([a-z][a-z0-9+.-]*):/i.exec(uri)?.[1]?.toLowerCase() ?? null;
}

/** Removes `.`, `..` and empty parts. Null when the path climbs above its root. */
function flatten(path: string): string | null {
  const parts: string[] = [];
  for (const part of path.split('/')) {
    if (part === '..') {
      if (parts.pop() === undefined) return null;
    } else if (part !== '' && part !== '.') parts.push(part);
  }
  return parts.join('/');
}

function checkCharacters(path: string): void {
  if (path.length > limits.pathLength) {
    throw new Refusal('bad_input', `A path may have at most ${limits.pathLength} characters.`);
  }
  if (/\p{Cc}/u.test(path))
    throw new Refusal('bad_input', `${JSON.stringify(path)} has a control character.`);
}

/** The plain form of a path inside a workspace; the workspace itself is `''`. Refuses one that leaves it. */
export function workspacePath(path: string): string {
  checkCharacters(path);
  const flat = path.startsWith('/') ? null : flatten(path);
  if (flat === null) {
    throw new Refusal(
      'bad_input',
      `"${path}" leaves the workspace. Give a path inside it, such as data/in.csv.`,
    );
  }
  return flat;
}

/** A `%` that starts no valid escape is part of the name, as in `50% off.csv`. */
function decode(text: string): string {
  try {
    return decodeURIComponent(text);
  } catch {
    return text;
  }
}

/** Resolves `vance:near.csv` against `baseDir`, `vance:/from/root.csv` and `vance://project/from/root.csv`. */
export function resolveVanceUri(uri: string, baseDir: string): DocumentRef {
  const match = /^vance:(?:\/\/([^/]*))?(.*)$/is.exec(uri);
  if (!match) throw new Refusal('bad_input', `"${uri}" does not start with vance:.`);
  const project = match[1] ? decode(match[1]) : null;
  const given = decode(match[2] ?? '');
  checkCharacters(given);
  checkCharacters(project ?? '');
  const path = flatten(given.startsWith('/') ? given : `${baseDir}/${given}`);
  if (path === null) throw new Refusal('bad_input', `"${uri}" leaves the project.`);
  if (/(^|\/)\.{0,2}$/.test(given)) {
    const hint = match[1] && !given ? `For a document of this project, write vance:${match[1]}.` : '';
    throw new Refusal('bad_input', `"${uri}" names no document. ${hint}`.trim());
  }
  return { project, path };
}

/** The URI that resolves to `ref`: relative when it lies under `baseDir`. It is safe in a Markdown link. */
export function formatVanceUri({ project, path }: DocumentRef, baseDir?: string): string {
  const encode = (text: string): string =>
    text.replace(/[%\s()<>#?]/g, (mark) =>
      mark === '(' ? '%28' : mark === ')' ? '%29' : encodeURIComponent(mark),
    );
  if (project !== null) return `vance://${encode(project)}/${encode(path)}`;
  const prefix = baseDir ? `${baseDir}/` : baseDir;
  const isNear = prefix !== undefined && path.startsWith(prefix);
  return `vance:${encode(isNear ? path.slice(prefix.length) : `/${path}`)}`;
}

export function isWorkspaceName(name: string): boolean {
  return /^[\p{L}\p{N}_][\p{L}\p{N}\p{M}_. -]{0,59}$/u.test(name);
}

/** The path is written as it is, with no escapes. */
export function formatWorkspaceUri(workspace: string, path: string): string {
  return `vance-workspace:/${workspace}/${path}`;
}

/** The file that a relative address names, read from `folder` of the workspace of `uri`. None outside that workspace. */
export function inSameWorkspace(uri: string, folder: string, address: string): string | undefined {
  const workspace = /^vance-workspace:\/([^/]+)\//.exec(uri)?.[1];
  if (!workspace || schemeOf(address) || /^(\/|$)/.test(address)) return undefined;
  const path = flatten(`${folder}/${decode(address)}`);
  return path ? formatWorkspaceUri(workspace, path) : undefined;
}

export function parseWorkspaceUri(uri: string): { workspace: string; path: string } {
  const [, workspace, path] = /^vance-workspace:\/([^/]+)\/(.+)$/s.exec(uri) ?? [];
  if (!workspace || !path || !isWorkspaceName(workspace)) {
    throw new Refusal('bad_input', `"${uri}" is not of the form vance-workspace:/workspace/file.`);
  }
  return { workspace, path: workspacePath(path) };
}
