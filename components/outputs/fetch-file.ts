import { request } from '@/components/api/urls';
import type { ShownFile } from './shown-file';

/** Reads no more than `maxBytes`, however large the file is. */
export async function fetchStart(
  file: ShownFile,
  maxBytes: number,
  signal: AbortSignal,
): Promise<{ blob: Blob; cut: boolean }> {
  const { body } = await request(file.url, { signal });
  const reader = (body ?? new Blob().stream()).getReader();
  const chunks: Uint8Array<ArrayBuffer>[] = [];
  for (let size = 0; size <= maxBytes; ) {
    const { value } = await reader.read();
    if (!value) return { blob: new Blob(chunks), cut: false };
    chunks.push(value);
    size += value.length;
  }
  await reader.cancel();
  return { blob: new Blob(chunks).slice(0, maxBytes), cut: true };
}

export async function fetchWhole(file: ShownFile, maxBytes: number, signal: AbortSignal): Promise<Blob> {
  const { blob, cut } = await fetchStart(file, maxBytes, signal);
  if (cut)
    throw new Error(`${file.name} is over ${maxBytes / 2 ** 20} MB, too large to show. Download it instead.`);
  return blob;
}
