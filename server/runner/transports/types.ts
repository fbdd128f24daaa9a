import type { ExportEntry, ImportEntry } from '@/lib/manifest/schema';
import type { Context } from '../context';

/** Moves content between the workspace and the place that a URI scheme names. It throws when it fails. */
export interface Transport {
  import?(entry: ImportEntry, context: Context): Promise<void>;
  export?(entry: ExportEntry, context: Context): Promise<void>;
}
