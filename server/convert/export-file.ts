import type { ExportedPage } from './exported';
import { pageHtml } from './html/page';
import { pageNotebook } from './notebook';

export type ExportFormat = { format: 'ipynb' } | { format: 'html'; code: boolean };

export function exportFile(page: ExportedPage, wanted: ExportFormat): Uint8Array<ArrayBuffer> {
  return new TextEncoder().encode(
    wanted.format === 'html' ? pageHtml(page, wanted.code) : pageNotebook(page),
  );
}
