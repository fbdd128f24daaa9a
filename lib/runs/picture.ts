import { folderOf } from '@/lib/documents/paths';
import { inSameWorkspace } from '@/lib/manifest/uri';
import { RESULTS_FOLDER } from './in-order';
import type { OutputRef } from './types';

/** The file that a Markdown output means by an address. What code displayed starts from where the code ran. */
export function pictureUri(
  { uri, path }: Pick<OutputRef, 'uri' | 'path'>,
  address: string,
): string | undefined {
  return inSameWorkspace(uri, path.startsWith(`${RESULTS_FOLDER}/`) ? '' : folderOf(path), address);
}
