export interface WorkspaceFile {
  name: string;
  /** A link is `other`. */
  type: 'file' | 'folder' | 'other';
  size: number;
  /** Milliseconds since the epoch. */
  modifiedAt: number;
}

export interface FolderQuery {
  /** The workspace itself is `''`. */
  path: string;
  offset: number;
  limit: number;
  /** A part of the name, in any case. */
  search?: string;
}

export interface FolderPage {
  entries: WorkspaceFile[];
  total: number;
}

export interface WorkspaceSize {
  bytes: number;
  files: number;
}
