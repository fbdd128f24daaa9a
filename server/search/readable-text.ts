/**
 * A page's words without its markup. These are patterns, not a parser: parsing thousands of pages would take
 * many seconds, and a stray symbol in a search result costs nothing. Code is left as it is.
 */
export function readableText(markdown: string): string {
  const lines = markdown.replace(/^\uFEFF?---\r?\n[\s\S]*?\n---(?=\r?\n|$)/, '').split(/\r?\n/);
  const kept: string[] = [];
  let fence: string | null = null;
  for (const line of lines) {
    const marks = /^\s*(`{3,}|~{3,})/.exec(line)?.[1];
    if (marks && (fence === null || marks.startsWith(fence))) fence = fence ? null : marks;
    else kept.push(fence ? line : withoutMarkup(line));
  }
  return kept.join('\n');
}

function withoutMarkup(line: string): string {
  return line
    .replace(/^\s*(?:#{1,6}|>|[-*+](?: \[[ x]\])?|\d+[.)]) /, '')
    .replace(/^\|[-:| ]+$/, '')
    .replace(/!?\[([^[\]]*)\]\([^()]*\)/g, '$1')
    .replace(/\\([!-/:-@[-`{-~])|[*`|]|~~/g, '$1');
}
