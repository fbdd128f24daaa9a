export function figure(value: number | undefined, unit: string): string {
  if (value === undefined) return 'did not finish';
  const digits = value < 10 ? (unit === 'ms' ? 1 : 2) : 0;
  return `${value.toLocaleString('en', { minimumFractionDigits: digits, maximumFractionDigits: digits })} ${unit}`.trim();
}

/** As Markdown, ready for docs/performance.md. */
export function printTable(header: string[], lines: string[][]): void {
  for (const cells of [header, header.map(() => '---'), ...lines]) console.log(`| ${cells.join(' | ')} |`);
  console.log();
}
