import { isMap, isSeq, parseDocument } from 'yaml';
import { isWithin, nameOf } from '@/lib/documents/paths';

/** As Python, Node.js, R and the shell's tools put it. */
const SAYINGS = [
  /No such file or directory: '(.+)'$/m,
  /ENOENT: no such file or directory, open '(.+)'$/m,
  /cannot open file '(.+)': No such file/,
  /^[\w-]+: '?([^:\n]+?)'?: No such file or directory$/m,
];

/** The path in its workspace that a failed task did not find. */
export function missingFile({ error = '', log }: { error?: string; log: string }): string | undefined {
  const said = `${error.slice(0, 1000)}\n${log.slice(-1000)}`;
  const path = SAYINGS.map((saying) => saying.exec(said)?.[1]).find(Boolean);
  return path && !/^[/~]|(^|\/)\.\.\//.test(path) ? path.replace(/^\.\//, '') : undefined;
}

/** The document under `folder` that code means by `path`, unless several fit equally well. */
export function documentMeant(path: string, folder: string, documents: string[]): string | undefined {
  const wanted = path.normalize('NFC');
  const named = documents.filter((one) => isWithin(one, folder) && nameOf(one) === nameOf(wanted));
  const fitting = named.length > 1 ? named.filter((one) => `/${one}`.endsWith(`/${wanted}`)) : named;
  return fitting.length === 1 ? fitting[0] : undefined;
}

/** The settings with one more import. None when they have a mistake, or already import to that path. */
export function withImport(settings: string, entry: { from: string; to: string }): string | undefined {
  const document = parseDocument(settings);
  if (document.errors.length > 0 || !isMap(document.contents)) return undefined;
  const list = document.get('import', true);
  // Text is added rather than the whole written anew, which would respell values such as 1.10.
  const item = `{ from: ${JSON.stringify(entry.from)}, to: ${JSON.stringify(entry.to)} }`;
  if (list === undefined)
    return document.contents.flow ? undefined : `${settings.trimEnd()}\nimport:\n  - ${item}`;
  if (!isSeq(list) || !list.range) return undefined;
  if (list.items.some((one) => isMap(one) && one.get('to') === entry.to)) return undefined;
  const [start] = list.range;
  if (list.flow) return `${settings.slice(0, start + 1)}${item}, ${settings.slice(start + 1)}`;
  const indent = ' '.repeat(start - settings.lastIndexOf('\n', start) - 1);
  return `${settings.slice(0, start)}- ${item}\n${indent}${settings.slice(start)}`;
}
