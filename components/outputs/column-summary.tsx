import type { Column, ColumnSummary } from '@/lib/kinds/table';

const SIGNIFICANT = 6;

/** A frame's fractions are cut as pandas cuts them. The whole part is never rounded. */
export function shortNumber(text: string): string {
  const value = Number(text);
  if (text.length <= SIGNIFICANT + 2 || !Number.isFinite(value) || Number.isInteger(value)) return text;
  return String(Number(Math.abs(value) < 1 ? value.toPrecision(SIGNIFICANT) : value.toFixed(SIGNIFICANT)));
}

function Histogram({ bins }: { bins: number[] }) {
  const most = Math.max(...bins);
  return (
    <div aria-hidden className="flex h-7 items-end gap-px border-b">
      {[...bins.entries()].map(([place, count]) => (
        <div
          key={place}
          title={`${count.toLocaleString()} rows`}
          className="flex-1 rounded-t-xs bg-accent/70"
          style={{ height: count && `${Math.max(5, (100 * count) / most)}%` }}
        />
      ))}
    </div>
  );
}

const brief = (value: number): string =>
  value.toLocaleString(
    undefined,
    Math.abs(value) < 100 ? { maximumSignificantDigits: 3 } : { maximumFractionDigits: 0 },
  );

export function Summary({ column, summary }: { column: Column; summary: ColumnSummary }) {
  const isNumber = column.type === 'number';
  const edge = (text: string): string =>
    isNumber && column.dtype
      ? /^-?\d*\.\d+$/.test(text)
        ? brief(Number(text))
        : text
      : text.replace(/ \d\d:.*/, '');
  const most = 'commonest' in summary ? (summary.commonest[0]?.count ?? 1) : 1;
  return (
    <div className={isNumber ? 'ml-auto w-full min-w-16 max-w-32 text-right' : 'min-w-16 max-w-32'}>
      {'bins' in summary ? (
        <>
          <Histogram bins={summary.bins} />
          <div
            title={`From ${summary.min} to ${summary.max}`}
            className={isNumber ? 'flex justify-between gap-2' : 'flex flex-col'}
          >
            <span>{edge(summary.min)}</span>
            <span>
              <span className={isNumber ? 'sr-only' : undefined}> to </span>
              {edge(summary.max)}
            </span>
          </div>
          {isNumber && summary.mean !== null && (
            <div title={String(summary.mean)}>mean {brief(summary.mean)}</div>
          )}
        </>
      ) : (
        <>
          {summary.commonest.map(({ value, count }, place) =>
            most > 1 ? (
              <div
                key={`${value} ${String(place)}`}
                className="relative mb-px flex justify-between gap-2 px-1 leading-3.5"
              >
                <span
                  className="absolute inset-y-0 left-0 rounded-xs bg-accent/15"
                  style={{ width: `${(100 * count) / most}%` }}
                />
                <span className="truncate text-ink">{value}</span>
                {count.toLocaleString()}
              </div>
            ) : null,
          )}
          <div>{summary.distinct.toLocaleString()} distinct</div>
        </>
      )}
      {summary.missing > 0 && <div className="text-warn">{summary.missing.toLocaleString()} missing</div>}
    </div>
  );
}
