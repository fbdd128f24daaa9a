import { randomUUID } from 'node:crypto';
import { createWriteStream, existsSync } from 'node:fs';
import { chmod, mkdir, open, realpath, rename, rm, stat } from 'node:fs/promises';
import { basename, dirname, join } from 'node:path';
import { Readable } from 'node:stream';
import { pipeline } from 'node:stream/promises';
import { Refusal } from '@/lib/errors';
import type { DocumentRef } from '@/lib/manifest/uri';
import { transferBufferBytes } from '@/server/runner/streams';
import type { RunHost } from '@/server/runner/types';
import { isWithin } from '@/server/sandbox/folders';

/** Replaces a file whole or not at all, and keeps its permissions. */
export async function replaceFile(file: string, content: string | Readable): Promise<void> {
  const old = await stat(file).catch(() => null);
  if (old && !old.isFile()) throw new Refusal('bad_input', `${file} is not a file.`);
  await mkdir(dirname(file), { recursive: true });
  const draft = join(dirname(file), `.damogran-${randomUUID()}`);
  try {
    const writer = createWriteStream(draft, {
      flags: 'wx',
      mode: old?.mode,
      flush: true,
      highWaterMark: 2 * transferBufferBytes,
    });
    await pipeline(typeof content === 'string' ? Readable.from(content) : content, writer);
    // The umask has had its say on the draft.
    if (old) await chmod(draft, old.mode);
    await rename(draft, file);
  } catch (error) {
    await rm(draft, { force: true });
    throw error;
  }
}

/** The real path of a file that may not exist yet. */
async function realTarget(file: string): Promise<string> {
  return existsSync(file) ? realpath(file) : join(await realTarget(dirname(file)), basename(file));
}

export async function requireOther(input: string, output: string): Promise<void> {
  if ((await realpath(input)) === (await realTarget(output)))
    throw new Refusal('bad_input', `The output would overwrite ${input}. Give it another name.`);
}

async function fileOf({ project, path }: DocumentRef, root: string): Promise<string> {
  if (project !== null) throw new Refusal('bad_input', 'Other projects can be reached only on a server.');
  const file = await realTarget(join(root, path));
  if (!isWithin(root, file)) {
    throw new Refusal(
      'forbidden',
      `"${path}" leads out of ${root} through a link. Set --root to a folder that holds both.`,
    );
  }
  return file;
}

/** `api-key` is also found as `API_KEY`, since a shell cannot set the former. */
const variableFor = (name: string): string => name.replace(/\W/g, '_').toUpperCase();

/** Documents are the files under `root`, which is a real path, and secrets are environment variables. */
export function folderHost(root: string): RunHost {
  const variables = new Map(Object.entries(process.env).filter(([, value]) => value));
  variables.delete('DAMOGRAN_LLM_API_KEY');
  return {
    async readDocument(ref) {
      const file = await fileOf(ref, root);
      if (!(await stat(file).catch(() => null))?.isFile())
        throw new Refusal('not_found', `There is no file ${file}.`);
      return (await open(file)).createReadStream({ highWaterMark: transferBufferBytes });
    },
    writeDocument: async (ref, content) => replaceFile(await fileOf(ref, root), content),
    secret: async (name) => variables.get(name) ?? variables.get(variableFor(name)),
    missingSecretAdvice: (name) => `Set the environment variable ${variableFor(name)}.`,
  };
}
