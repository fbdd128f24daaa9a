/** Strings and comments, which hide everything else; then brackets, and the ends of lines. */
const TOKEN =
  /"""[\s\S]*?(?:(?<!\\)"""|$)|'''[\s\S]*?(?:(?<!\\)'''|$)|"(?:\\[\s\S]|[^"\\\n])*"?|'(?:\\[\s\S]|[^'\\\n])*'?|#.*|\\\n|[([{]|[)\]}]|\n/g;

/** What IPython takes for its own: `!ls`, `%time`, `files = !ls`, `?len`, `len?` and a bare `pip install`. */
const MAGIC =
  /[ \t]*(?:(?:[\w., ]+=[ \t]*)?[!%]|\?|(?:pip|conda) +install |[\w.]+\?\??[ \t]*(?=\n|$))(?:\\\n|[^\n])*/y;

export interface PythonLine {
  text: string;
  magic: boolean;
}

function endOfStatement(code: string, start: number): number {
  let depth = 0;
  TOKEN.lastIndex = start;
  for (let token = TOKEN.exec(code); token; token = TOKEN.exec(code)) {
    if (token[0] === '\n' && depth <= 0) return token.index;
    if ('([{'.includes(token[0])) depth++;
    else if (')]}'.includes(token[0])) depth--;
  }
  return code.length;
}

/** Cuts a cell into logical lines, so that a `%` or `!=` inside a string or brackets is not taken for a magic. */
export function pythonLines(code: string): PythonLine[] {
  const lines: PythonLine[] = [];
  for (let start = 0; start <= code.length; ) {
    MAGIC.lastIndex = start;
    const magic = MAGIC.exec(code)?.[0];
    const text = magic ?? code.slice(start, endOfStatement(code, start));
    lines.push({ text, magic: magic !== undefined });
    start += text.length + 1;
  }
  return lines;
}

/** Roughly, the names that some code gives a value. */
export function namesBound(code: string): string[] {
  const bare = pythonLines(code)
    .map(({ text, magic }) => (magic ? text.replace(/[!%?].*/s, '') : text))
    .join('\n')
    .replace(TOKEN, (token) => (token.length > 1 ? ' ' : token));
  const bound = /\b(?:as|for|import) +(\w+)|\b(\w+)(?= *(?:[,):]|=(?!=)| in ))/g;
  return [...bare.matchAll(bound)].map(([, after, before]) => after ?? before ?? '');
}
