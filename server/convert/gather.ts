import { buffer } from 'node:stream/consumers';
import { folderOf, nameOf } from '@/lib/documents/paths';
import { Refusal } from '@/lib/errors';
import { limits } from '@/lib/limits';
import { parseManifest } from '@/lib/manifest/parse';
import { type DocumentRef, resolveVanceUri, schemeOf } from '@/lib/manifest/uri';
import { ERROR_KIND, storedText } from '@/lib/notebook/stored-text';
import { keptCopy } from '@/lib/runs/kept-copy';
import { pictureUri } from '@/lib/runs/picture';
import type { OutputRef, RunOutput } from '@/lib/runs/types';
import { mimeOf } from '@/server/documents/content';
import type { TableFile, Tables } from '@/server/tables/tables';
import { type Shown, type ShownFile, textOf } from './exported';

/** Where a page's files are, on a server or in a folder. Each refuses one that is missing or not for this reader. */
export interface PageFiles {
  path: string;
  baseDir: string;
  document(ref: DocumentRef): Promise<TableFile & { kind?: string }>;
  /** The copy that a run kept of an output, or else its file in the workspace. */
  output(output: OutputRef & Partial<RunOutput>): Promise<TableFile>;
}

/** More than is needed: the writer takes only those that turn out to be pictures or embeds. */
const ADDRESSES =
  /!\[[^\]\n]{0,500}\]\(<?([^\s)>]+)|<img [^<>]{0,500}?src=["']([^"'\n]+)|vance-embed\s+uri: *["']?(vance:[^"'\r\n]+)|^\[[^\]\n]+\]: *(\S+\.(?:png|jpe?g|gif|webp|svg))/gim;

function addressesIn(text: string): Set<string> {
  return new Set(Array.from(text.matchAll(ADDRESSES), ([, ...groups]) => groups.find(Boolean) ?? ''));
}

function kindOf(declared: string | undefined, name: string, mime: string): ShownFile['kind'] {
  const structured = (['chart', 'tree', 'markdown', 'html', 'text'] as const).find(
    (kind) => kind === declared,
  );
  if (structured) return structured;
  if (mime.startsWith('image/')) return 'image';
  if (mime === 'text/html' || mime === 'text/markdown') return mime === 'text/html' ? 'html' : 'markdown';
  return mime.startsWith('text/') || /\.(json|jsonl|py|r|sh|sql|toml|tex)$/i.test(name) ? 'text' : 'other';
}

export function fixedOutputsOf(source: string): OutputRef[] | undefined {
  const parsed = source.includes('output') ? parseManifest(source) : undefined;
  return parsed?.ok ? parsed.manifest.output : undefined;
}

/** Reads what a page shows into memory. A file that cannot come along leaves a note in its place. */
export function createGatherer(files: PageFiles, tables: Tables) {
  let room: number = limits.exportBytes;

  async function read(file: TableFile, { kind: declared, title }: Partial<OutputRef>): Promise<Shown> {
    if (declared === 'records')
      return {
        type: 'table',
        title,
        page: await tables.page(file, { offset: 0, limit: limits.tablePageRows }),
      };
    const { name, size } = file;
    const mime = declared === 'svg' ? 'image/svg+xml' : mimeOf(name);
    const kind = kindOf(declared, name, mime);
    const most = kind === 'image' || kind === 'other' ? limits.shownFileBytes : limits.structuredBytes;
    if (size > Math.min(most, room)) throw new Refusal('too_large', 'It is too large.');
    room -= size;
    const bytes = new Uint8Array(await buffer(await file.open()));
    if (declared === ERROR_KIND)
      return { type: 'error', title: title ?? '', text: new TextDecoder().decode(bytes) };
    return { type: 'file', name, title, kind, mime, bytes };
  }

  async function orNote(name: string, reading: () => Promise<Shown>): Promise<Shown> {
    return reading().catch((error: unknown) => {
      if (!(error instanceof Refusal)) throw error;
      return { type: 'note', text: `${nameOf(name)} is not included. ${error.message}` };
    });
  }

  async function picturesOf(markdown: ShownFile, ref: OutputRef, made: RunOutput[]) {
    const pictures = new Map<string, Shown>();
    for (const address of addressesIn(textOf(markdown))) {
      const uri = pictureUri(ref, address);
      if (!uri || !mimeOf(uri).startsWith('image/')) continue;
      const blob = keptCopy(made, uri);
      pictures.set(
        address,
        await orNote(address, async () => read(await files.output({ path: uri, uri, blob }), {})),
      );
    }
    return pictures;
  }

  /** `made` is all that the output's run made, whose copy of a picture goes before the workspace's. */
  function output(ref: OutputRef & Partial<RunOutput>, made: RunOutput[] = []): Promise<Shown> | Shown {
    const text = storedText(ref);
    if (text !== undefined)
      return ref.kind === ERROR_KIND
        ? { type: 'error', title: ref.title ?? '', text }
        : { type: 'text', text, stream: ref.path };
    return orNote(ref.path, async () => {
      const isDocument = schemeOf(ref.uri) === 'vance';
      const shown = await read(
        await (isDocument ? files.document(resolveVanceUri(ref.uri, files.baseDir)) : files.output(ref)),
        ref,
      );
      const isMarkdown = shown.type === 'file' && shown.kind === 'markdown';
      return isMarkdown ? { ...shown, pictures: await picturesOf(shown, ref, made) } : shown;
    });
  }

  return {
    output,

    async outputs(refs: (OutputRef & Partial<RunOutput>)[], made?: RunOutput[]): Promise<Shown[]> {
      const shown: Shown[] = [];
      for (const ref of refs) shown.push(await output(ref, made));
      return shown;
    },

    /** A plain relative address starts beside the page, as on GitHub. */
    async embedded(text: string): Promise<Map<string, Shown>> {
      const found = new Map<string, Shown>();
      for (const address of addressesIn(text)) {
        const scheme = schemeOf(address);
        if ((scheme && scheme !== 'vance') || address.startsWith('/')) continue;
        const shown = await orNote(address, async () => {
          const file = await files.document(
            scheme
              ? resolveVanceUri(address, files.baseDir)
              : resolveVanceUri(`vance:${address}`, folderOf(files.path)),
          );
          const structured = ['records', 'chart', 'tree'].find((kind) => kind === file.kind);
          return read(file, { kind: /\.(csv|tsv|jsonl|ndjson)$/i.test(file.name) ? 'records' : structured });
        });
        found.set(address, shown);
      }
      return found;
    },
  };
}
