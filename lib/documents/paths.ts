import { Refusal } from '@/lib/errors';
import { limits } from '@/lib/limits';

export const APP_FILE = '_app.yaml';
/** The section of an app that uploads go to. */
export const ASSETS = 'assets';
export const PAGE_ENDING = '.workpage.md';
export const COMPOSE_ENDING = '.compose.yaml';

/** A folder's path in its stored form. The project's root is ''. */
export function cleanFolder(given: string): string {
  const path = given.normalize('NFC').replace(/^\/|\/$/g, '');
  if (path.length > limits.pathLength) {
    throw new Refusal('bad_input', `A path may have at most ${limits.pathLength} characters.`);
  }
  if (/[\p{Cc}\p{Cs}\\]/u.test(path)) {
    throw new Refusal(
      'bad_input',
      `The path ${JSON.stringify(given)} has a backslash or a control character.`,
    );
  }
  if (path !== '' && path.split('/').some((name) => ['', '.', '..'].includes(name.trim()))) {
    throw new Refusal('bad_input', `The path "${given}" has a part that is empty, "." or "..".`);
  }
  return path;
}

export function cleanPath(given: string): string {
  const path = cleanFolder(given);
  if (path === '') throw new Refusal('bad_input', 'A document needs a name.');
  return path;
}

export function nameOf(path: string): string {
  return path.slice(path.lastIndexOf('/') + 1);
}

export function folderOf(path: string): string {
  return path.slice(0, Math.max(0, path.lastIndexOf('/')));
}

export function joinPath(folder: string, path: string): string {
  return folder ? `${folder}/${path}` : path;
}

/** The reverse of `joinPath`. */
export function pathFrom(folder: string, path: string): string {
  return folder ? path.slice(folder.length + 1) : path;
}

/** True for the folder itself, too. */
export function isWithin(path: string, folder: string): boolean {
  return folder === '' || path === folder || path.startsWith(`${folder}/`);
}

/** The folders above a path, outermost first, without the root. */
export function foldersAbove(path: string): string[] {
  const folder = folderOf(path);
  return folder ? [...foldersAbove(folder), folder] : [];
}

export function splitEnding(path: string): [stem: string, ending: string] {
  const ending = /(?<=[^/])(\.workpage\.md|\.compose\.yaml|\.[^./ ]+)$/.exec(path)?.[0] ?? '';
  return [path.slice(0, path.length - ending.length), ending];
}

/** `plan.workpage.md` becomes `plan-2.workpage.md`. */
export function numbered(path: string, number: number): string {
  const [stem, ending] = splitEnding(path);
  return `${stem}-${number}${ending}`;
}

/** The kinds that a name alone decides. Such a document is always text. */
export function kindByName(path: string): 'page' | 'compose' | 'app' | undefined {
  if (path.endsWith(PAGE_ENDING)) return 'page';
  if (path.endsWith(COMPOSE_ENDING)) return 'compose';
  return nameOf(path) === APP_FILE ? 'app' : undefined;
}
