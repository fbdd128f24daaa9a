import { isUtf8 } from 'node:buffer';
import { createHash } from 'node:crypto';
import { slugOf } from '@/lib/documents/names';
import { ASSETS, nameOf, splitEnding } from '@/lib/documents/paths';
import { Refusal } from '@/lib/errors';
import { limits } from '@/lib/limits';
import { formatVanceUri } from '@/lib/manifest/uri';
import { type Imported, type ImportSetting, importNotebook } from '@/lib/notebook/import-notebook';
import { importRunbook } from '@/lib/notebook/import-runbook';
import { isNotebook } from './names';

export interface ImportedFile extends Imported {
  /** By their paths from where the page's relative `vance:` paths start. */
  assets: Map<string, Uint8Array>;
}

export interface ImportJob {
  name: string;
  bytes: Uint8Array;
  /** Its name goes to the workspace and to the folder of assets. */
  pagePath: string;
}

function textOf({ name, bytes }: ImportJob): string {
  if (!isUtf8(bytes))
    throw new Refusal('bad_input', `"${name}" is not UTF-8 text. Save it as UTF-8 and try again.`);
  if (bytes.includes(0))
    throw new Refusal('bad_input', `"${name}" holds NUL characters. Save it as UTF-8 text and try again.`);
  return new TextDecoder().decode(bytes);
}

/** Turns a notebook or a runbook into a page. */
export function importFile(job: ImportJob, neighbour: ImportSetting['neighbour']): ImportedFile {
  const workspace = slugOf(splitEnding(nameOf(job.pagePath))[0])
    .replace(/^[\p{M}-]+/u, 'page-')
    .replace(/(?<=^.{60}).*/u, '');
  const assets = new Map<string, Uint8Array>();
  // Named by its content, an asset never takes the place of another.
  const keep: ImportSetting['keep'] = (content, encoding, ending) => {
    const bytes = Buffer.from(content, encoding);
    const path = `${ASSETS}/${workspace}/${createHash('sha256').update(bytes).digest('hex').slice(0, 12)}.${ending}`;
    assets.set(path, new Uint8Array(bytes));
    if (assets.size > limits.importFiles)
      throw new Refusal('too_many', `A notebook may hold at most ${limits.importFiles} pictures and tables.`);
    return formatVanceUri({ project: null, path }, '');
  };
  const text = textOf(job);
  const imported = isNotebook(job.name)
    ? importNotebook(text, { workspace, keep, neighbour })
    : importRunbook(text, workspace);
  if (Buffer.byteLength(imported.page) > limits.editableTextBytes) {
    const most = limits.editableTextBytes / 2 ** 20;
    throw new Refusal(
      'too_large',
      `"${job.name}" would make a page of over ${most} MB. Split it into several.`,
    );
  }
  return { ...imported, assets };
}
