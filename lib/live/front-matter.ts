import type * as Y from 'yjs';

/**
 * A page's front matter: one plain value for each top-level key. The server keeps its text, and rewrites
 * only the lines of a field that changed, so the browser needs no YAML parser to show a title.
 */
export function frontMatterOf(doc: Y.Doc): Y.Map<unknown> {
  return doc.getMap('frontMatter');
}

/** A field such as `title` or `icon` as it is shown; empty when it is missing. */
export function textField(doc: Y.Doc, key: string): string {
  const value = frontMatterOf(doc).get(key);
  return typeof value === 'string' || typeof value === 'number' ? String(value) : '';
}

/** Sets a field to any JSON value. Undefined or an empty text removes it. */
export function setField(doc: Y.Doc, key: string, value: unknown, origin?: unknown): void {
  const fields = frontMatterOf(doc);
  doc.transact(() => {
    if (value === undefined || value === '') fields.delete(key);
    else if (JSON.stringify(fields.get(key)) !== JSON.stringify(value)) fields.set(key, value);
  }, origin);
}
