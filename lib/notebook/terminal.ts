// biome-ignore lint/suspicious/noControlCharactersInRegex: these are the terminal's colour, title and link sequences
const SEQUENCES = /\x1b\[[\d;?]*[A-Za-z]|\x1b\][^\x07\x1b\n]*(\x07|\x1b\\)|\x1b\([AB]/g;

/** Printed text without its colours, and with only the last state of each progress bar. */
export function asSeen(printed: string): string {
  return printed
    .replace(SEQUENCES, '')
    .split('\n')
    .map((line) => line.split('\r').findLast(Boolean) ?? '')
    .join('\n');
}
