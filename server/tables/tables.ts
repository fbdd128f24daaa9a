import { Refusal } from '@/lib/errors';
import type { ColumnSummary, TablePage, TableSelection } from '@/lib/kinds/table';
import { limits } from '@/lib/limits';
import type { ByteRange } from '@/server/runner/types';
import { frameStart } from './frame-start';
import { type Answers, formatOf, type PageQuery, type TableBytes } from './protocol';
import { viewTable } from './table-view';
import { TableThread } from './thread';

/** A file that the caller is already known to be allowed to read. */
export interface TableFile {
  /** Changes whenever the content does. */
  key: string;
  name: string;
  size: number;
  open(range?: ByteRange): Promise<AsyncIterable<Uint8Array>>;
}

export interface Tables {
  /** With `glance`, the first rows of a large file may come from its start alone, without a total. */
  page(file: TableFile, query: PageQuery, glance?: boolean): Promise<TablePage>;
  csv(file: TableFile, selection: TableSelection): AsyncGenerator<string>;
  summary(file: TableFile): Promise<ColumnSummary[]>;
  close(): void;
}

/** Up to this size, reading a file anew for each question is quicker than starting a thread for it. */
const SMALL_BYTES = 256 * 1024;
const LARGE_TABLES_KEPT = 3;
const DOWNLOAD_ROWS = 10_000;

async function read(file: TableFile, size: number): Promise<TableBytes> {
  const bytes = new Uint8Array(size);
  let filled = 0;
  for await (const chunk of await file.open()) {
    const part = chunk.subarray(0, size - filled);
    bytes.set(part, filled);
    filled += part.length;
    if (filled === size) break;
  }
  return { name: file.name, bytes: bytes.subarray(0, filled), partial: size < file.size };
}

function checkSize({ name, size }: TableFile): void {
  const limit = formatOf(name) === 'yaml' ? limits.structuredBytes : limits.tableBytes;
  if (size <= limit) return;
  throw new Refusal('too_large', `${name} is over ${limit / 2 ** 20} MB, too large to show as a table.`);
}

/** Small files share one thread. Each large one gets its own, so that sorting it holds nobody else up. */
export function createTables(): Tables {
  let shared: TableThread | undefined;
  /** The least recently used comes first. */
  const large = new Map<string, Promise<TableThread>>();

  async function askShared<Kind extends keyof Answers>(
    kind: Kind,
    file: TableFile,
    query: PageQuery,
  ): Promise<Answers[Kind]> {
    const start = await read(file, Math.min(file.size, SMALL_BYTES));
    if (!shared || shared.ended) shared = new TableThread();
    return shared.ask({ kind, query, file: start });
  }

  function drop(key: string): void {
    // A turn later, so that whoever waited for the table has asked. A failure to load was reported to them.
    large.get(key)?.then(
      (thread) => setImmediate(() => thread.retire()),
      () => {},
    );
    large.delete(key);
  }

  async function load(file: TableFile): Promise<TableThread> {
    const bytes = await read(file, file.size);
    const thread = new TableThread();
    await thread
      .ask({ kind: 'page', query: { offset: 0, limit: 0 }, file: bytes })
      .catch((error: unknown) => {
        thread.retire();
        throw error;
      });
    return thread;
  }

  async function ask<Kind extends keyof Answers>(
    kind: Kind,
    file: TableFile,
    query: PageQuery,
  ): Promise<Answers[Kind]> {
    checkSize(file);
    if (file.size <= SMALL_BYTES) return askShared(kind, file, query);
    const key = `${formatOf(file.name)} ${file.key}`;
    const loading = large.get(key) ?? load(file);
    large.delete(key);
    large.set(key, loading);
    for (const old of [...large.keys()].slice(0, -LARGE_TABLES_KEPT)) drop(old);
    const forget = (): void => void (large.get(key) === loading && large.delete(key));
    const thread = await loading.catch((error: unknown) => {
      forget();
      throw error;
    });
    if (!thread.ended) return thread.ask({ kind, query });
    forget();
    return ask(kind, file, query);
  }

  return {
    async page(file, query, glance) {
      const isByLine = ['csv', 'lines'].includes(formatOf(file.name));
      const isStart = query.offset === 0 && !query.search && !query.sort;
      const start =
        glance && isStart && formatOf(file.name) === 'frame' && (await frameStart(file, query.limit));
      // So few cells are shown sooner than a thread could be asked.
      if (start)
        return {
          ...viewTable({ name: file.name, bytes: start.bytes, partial: false }).page(query),
          total: start.total,
        };
      return glance && isByLine && isStart ? askShared('page', file, query) : ask('page', file, query);
    },
    summary: (file) => ask('summary', file, { offset: 0, limit: 0 }),
    async *csv(file, selection) {
      for (let offset = 0; ; offset += DOWNLOAD_ROWS) {
        const text = await ask('csv', file, { ...selection, offset, limit: DOWNLOAD_ROWS });
        if (!text) return;
        // Without the byte-order mark, Excel garbles accents.
        yield offset === 0 ? `\uFEFF${text}` : text;
      }
    },
    close() {
      shared?.retire();
      for (const key of large.keys()) drop(key);
    },
  };
}
