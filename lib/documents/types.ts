export const roles = ['viewer', 'runner', 'editor', 'owner'] as const;
export type Role = (typeof roles)[number];

export function atLeast(role: Role | null, needed: Role): boolean {
  return role !== null && roles.indexOf(role) >= roles.indexOf(needed);
}

/** Decides which editor opens a document. `file` is anything that is not editable text. */
export type DocumentKind = 'page' | 'compose' | 'app' | 'records' | 'tree' | 'chart' | 'text' | 'file';

/** A document without its content. Paths have no leading slash. */
export interface DocumentEntry {
  id: string;
  projectId: string;
  path: string;
  kind: DocumentKind;
  size: number;
  /** From a page's front matter, or from the top of an app or compose document. */
  title: string | null;
  icon: string | null;
  sortIndex: number | null;
}

/** A document as one person may use it. */
export interface OpenDocument extends DocumentEntry {
  role: Role;
  /** Why the role is lower than the one that was given, when it is. */
  roleNote?: string;
  /** The folder of the app that holds it. */
  app: string | null;
  /** Where its relative `vance:` paths start. */
  baseDir: string;
}
