import { randomUUID } from 'node:crypto';
import { createReadStream } from 'node:fs';
import { rename, rm, writeFile } from 'node:fs/promises';
import { buffer } from 'node:stream/consumers';
import { messageOf, Refusal } from '@/lib/errors';

export function printJson(value: unknown): string {
  return `${JSON.stringify(value, null, 2)}\n`;
}

export async function readJson(file: string, maxBytes: number): Promise<unknown> {
  const bytes = await buffer(createReadStream(file, { end: maxBytes })).catch((error) => {
    throw new Refusal('bad_input', `${file} cannot be read: ${messageOf(error)}`);
  });
  if (bytes.length > maxBytes) {
    throw new Refusal('too_large', `${file} is larger than ${maxBytes.toLocaleString('en')} bytes.`);
  }
  try {
    return JSON.parse(new TextDecoder('utf-8', { fatal: true }).decode(bytes));
  } catch (error) {
    throw new Refusal('bad_input', `${file} is not JSON in UTF-8: ${messageOf(error)}`);
  }
}

/** Whole or not at all. A link of that name is replaced, not followed. */
export async function writeJson(file: string, value: unknown): Promise<void> {
  const draft = `${file}.${randomUUID()}`;
  try {
    await writeFile(draft, printJson(value), { flag: 'wx', flush: true });
    await rename(draft, file);
  } finally {
    await rm(draft, { force: true });
  }
}
