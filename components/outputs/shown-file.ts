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
}

export interface RendererProps {
  file: ShownFile;
  /** Set when the file has the view to itself, and not a place on a page. */
  roomy?: boolean;
}
