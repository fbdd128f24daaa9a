/** Text inside Yjs has LF alone, so that every browser counts positions alike. */
export function toLf(text: string): string {
  return text.includes('\r') ? text.replace(/\r\n?/g, '\n') : text;
}

/** The line end that a stored text uses first, which its new lines get too. */
export function lineEndOf(text: string): string {
  return /\r\n?|\n/.exec(text)?.[0] ?? '\n';
}

export function withLineEnd(text: string, lineEnd: string): string {
  return lineEnd === '\n' ? text : text.replaceAll('\n', lineEnd);
}

/** The byte-order mark that a text starts with, or nothing. It never enters Yjs. */
export function byteOrderMarkOf(text: string): string {
  return text.startsWith('\uFEFF') ? '\uFEFF' : '';
}
