import type { ColumnSummary } from '@/lib/kinds/table';

const BINS = 16;
const COMMONEST = 3;
const VALUE_CHARACTERS = 60;

/** For numbers and dates, by their sort keys. `textAt` gives a row's value as the table shows it. */
export function summariseRange(keys: Float64Array, textAt: (row: number) => string): ColumnSummary {
  let [missing, finite, sum, lowest, highest] = [0, 0, 0, -1, -1];
  let [low, high] = [Infinity, -Infinity];
  for (let row = 0; row < keys.length; row++) {
    const key = keys[row] as number;
    if (Number.isNaN(key)) {
      missing++;
      continue;
    }
    if (lowest < 0 || key < (keys[lowest] as number)) lowest = row;
    if (highest < 0 || key > (keys[highest] as number)) highest = row;
    sum += key;
    if (!Number.isFinite(key)) continue;
    finite++;
    low = Math.min(low, key);
    high = Math.max(high, key);
  }
  if (lowest < 0) return { missing, distinct: 0, commonest: [] };
  // Whole numbers that are few get a bin each, or the bins would comb.
  const isWhole =
    high - low < 10 * BINS && keys.every((key) => Number.isInteger(key) || !Number.isFinite(key));
  const width = isWhole ? Math.ceil((high - low + 1) / BINS) : (high - low) / BINS || 1;
  const bins: number[] = Array(finite ? (isWhole ? Math.ceil((high - low + 1) / width) : BINS) : 0).fill(0);
  for (const key of keys) {
    if (!Number.isFinite(key)) continue;
    const bin = Math.min(bins.length - 1, Math.floor((key - low) / width));
    bins[bin] = (bins[bin] ?? 0) + 1;
  }
  const mean = sum / (keys.length - missing);
  return {
    missing,
    min: textAt(lowest),
    max: textAt(highest),
    mean: Number.isFinite(mean) ? mean : null,
    bins,
  };
}

export function summariseValues(values: string[]): ColumnSummary {
  const counts = new Map<string, number>();
  for (const value of values) counts.set(value, (counts.get(value) ?? 0) + 1);
  const missing = counts.get('') ?? 0;
  counts.delete('');
  const commonest = [...counts].sort(([, a], [, b]) => b - a).slice(0, COMMONEST);
  return {
    missing,
    distinct: counts.size,
    commonest: commonest.map(([value, count]) => ({ value: value.slice(0, VALUE_CHARACTERS), count })),
  };
}
