import type { ShownFile } from './shown-file';

/** Reads no more than `maxBytes`, however large the file is. */
export async function fetchStart(file: ShownFile, maxBytes: number, signal: AbortSignal): Promise<{ blob: Blob; cut: boolean }> {
  const response = await fetch(file.url, { signal });
  if (response.status === 404) throw new Error(`${file.name} is not there. Run the block that makes it.`);
  if (response.status === 403) throw new Error(`You may not read ${file.name}.`);
  if (!response.ok || !response.body) throw new Error(`${file.name} could not be loaded (${response.status}).`);
  const reader = response.body.getReader();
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
  if (cut) throw new Error(`${file.name} is over ${maxBytes / 2 ** 20} MB, too large to show. Download it instead.`);
  return blob;
}
