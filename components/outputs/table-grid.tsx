import clsx from 'clsx';
import { ArrowDown, ArrowUp } from 'lucide-react';
import type { ColumnSummary, TablePage, TableSelection } from '@/lib/kinds/table';
import { Summary, shortNumber } from './column-summary';

type Sort = TableSelection['sort'];

interface Props {
  page: TablePage;
  label: string;
  summaries?: ColumnSummary[];
  sort: Sort;
  onSort(sort: Sort): void;
}

/** Ascending, descending, and back to the file's order. */
function nextSort(sort: Sort, column: number): Sort {
  if (sort?.column !== column) return { column, descending: false };
  return sort.descending ? undefined : { column, descending: true };
}

/** An empty last cell, without which a series would have its labels and its numbers at opposite edges. */
const narrow = '[&_tr]:after:table-cell [&_tr]:after:w-3/5';

/** Cells keep their spaces, and no CSS does that without also keeping line breaks. */
const onOneLine = (cell: string): string => cell.replace(/[\r\n]+/g, ' ');

export function TableGrid({ page: { columns, rows }, label, summaries, sort, onSort }: Props) {
  const Arrow = sort?.descending ? ArrowDown : ArrowUp;
  const shown = (cell: string, place: number): string =>
    columns[place]?.dtype && columns[place].type === 'number' ? shortNumber(cell) : onOneLine(cell);
  return (
    <table
      aria-label={label}
      className={clsx(
        'w-full border-collapse whitespace-nowrap text-[13px] tabular-nums',
        columns.length < 3 && narrow,
      )}
    >
      <thead className="bg-panel">
        <tr>
          {[...columns.entries()].map(([place, { name, type, dtype }]) => (
            <th
              key={place}
              scope="col"
              aria-sort={sort?.column !== place ? undefined : sort.descending ? 'descending' : 'ascending'}
              className="p-0"
            >
              <button
                type="button"
                className={clsx(
                  'flex w-full flex-col px-3 py-1.5 -outline-offset-2 hover:bg-hover',
                  type === 'number' ? 'items-end' : 'items-start',
                )}
                onClick={() => onSort(nextSort(sort, place))}
              >
                <span className="flex items-center gap-1 font-semibold">
                  <span className={name ? 'max-w-80 truncate' : 'font-normal text-faint'}>
                    {name || (dtype ? 'index' : 'unnamed')}
                  </span>
                  {sort?.column === place && <Arrow aria-hidden className="size-3.5 text-accent" />}
                </span>
                <span className="font-normal text-[11px] text-faint">{dtype ?? type}</span>
              </button>
            </th>
          ))}
        </tr>
        {summaries && (
          <tr aria-label="Column summaries" className="align-top text-[11px] text-muted">
            {[...columns.entries()].map(([place, column]) => (
              <td key={place} className="px-3 pb-2">
                {column.name && summaries[place] && <Summary column={column} summary={summaries[place]} />}
              </td>
            ))}
          </tr>
        )}
      </thead>
      <tbody>
        {[...rows.entries()].map(([index, row]) => (
          <tr key={index} className="border-t hover:bg-hover">
            {[...row.entries()].map(([place, cell]) => (
              <td
                key={place}
                title={cell.length > 30 || shown(cell, place) !== cell ? cell : undefined}
                className={clsx(
                  'h-7 max-w-80 truncate px-3',
                  columns[place]?.type === 'number' ? 'text-right' : 'whitespace-pre',
                  columns[place]?.name === '' && 'text-muted',
                )}
              >
                {shown(cell, place)}
              </td>
            ))}
          </tr>
        ))}
      </tbody>
    </table>
  );
}
