import { setImmediate as breathe } from 'node:timers/promises';

/** A query holds up the whole server while SQLite answers it, so long lists are asked for a little at a time. */
export const PAGE_ROWS = 250;

/** All rows of a query, which gives the `PAGE_ROWS` rows that follow the one it is handed. */
export async function* rowsOf<Row>(query: (last: Row | undefined) => Promise<Row[]>): AsyncGenerator<Row> {
  for (let rows = await query(undefined); rows.length > 0; ) {
    yield* rows;
    await breathe();
    rows = rows.length < PAGE_ROWS ? [] : await query(rows.at(-1));
  }
}

/** A query also takes only so many values. */
export function chunksOf<Item>(items: Item[]): Item[][] {
  return Array.from({ length: Math.ceil(items.length / PAGE_ROWS) }, (_, page) =>
    items.slice(page * PAGE_ROWS, (page + 1) * PAGE_ROWS),
  );
}

export async function inPages<Item>(items: Item[], work: (page: Item[]) => Promise<unknown>): Promise<void> {
  for (const page of chunksOf(items)) {
    await work(page);
    await breathe();
  }
}
