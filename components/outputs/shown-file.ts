import { documentBytesUrl, keptOutputUrl, workspaceFileUrl } from '@/components/api/urls';
import type { FileSource } from '@/lib/kinds/table';

/** A file to show, wherever it is kept. */
export interface ShownFile {
  name: string;
  /** What the output or document declares itself to be. Without it, the name decides. */
  kind?: string;
  mime?: string;
  /** Changes whenever the content may have. */
  url: string;
  source: FileSource;
  /** Where the picture is that the file names by a relative path. */
  picture?: (address: string) => string | undefined;
}

export interface RendererProps {
  file: ShownFile;
  /** Set when the file has the view to itself, and not a place on a page. */
  roomy?: boolean;
}

function urlOf(source: FileSource): string {
  if (source.in === 'run') return keptOutputUrl(source.runId, source.hash, source.name);
  if (source.in === 'document') return documentBytesUrl(source.projectId, source.path);
  return workspaceFileUrl(source.projectId, source.base, source.uri);
}

/** `version` is for a place whose content can change: a new one makes the browser look again. */
export function shownFile(
  source: FileSource,
  about: Omit<ShownFile, 'url' | 'source'> & { version?: string },
): ShownFile {
  const { version, ...rest } = about;
  const url = urlOf(source);
  return { ...rest, source, url: version ? `${url}${url.includes('?') ? '&' : '?'}v=${version}` : url };
}
