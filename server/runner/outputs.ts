import { Readable } from 'node:stream';
import mime from 'mime';
import { Refusal } from '@/lib/errors';
import type { Task } from '@/lib/manifest/schema';
import { formatWorkspaceUri, parseWorkspaceUri, workspacePath } from '@/lib/manifest/uri';
import type { OutputRef, RunOutput } from '@/lib/runs/types';
import type { Context } from './context';
import type { Mask } from './mask';
import { transfer } from './streams';

type Wanted = Omit<OutputRef, 'uri'>;

/** Each file once: the declared ones in their order, then those that the task found. */
function wantedOutputs(task: Task, found: string[]): Wanted[] {
  const wanted = new Map<string, Wanted>();
  for (const entry of [...(task.output ? [task.output] : []), ...task.outputs, ...found]) {
    const given = typeof entry === 'string' ? { path: entry } : entry;
    const path = workspacePath(given.path);
    const kind = given.as ?? given.kind;
    wanted.set(path, {
      ...wanted.get(path),
      path,
      ...(kind && { kind }),
      ...(given.title && { title: given.title }),
    });
  }
  return [...wanted.values()];
}

async function* masked(content: Readable, mask: Mask): AsyncGenerator<Uint8Array> {
  const stream = mask.stream();
  for await (const chunk of content) yield stream.push(chunk);
  yield stream.end();
}

/** A short secret turns up in compressed bytes by chance, and masking it there would break the file. */
const compressedTypes = /^(image\/(?!svg)|audio\/|video\/|font\/)|pdf|zip|parquet|officedocument/;

export function maskedCopy(content: Readable, type: string, mask: Mask): Readable {
  if (mask.isEmpty || compressedTypes.test(type)) return content;
  return Readable.from(masked(content, mask), { objectMode: false });
}

async function collect(wanted: Wanted, { backend, request, mask }: Context): Promise<RunOutput> {
  const { host, manifest, signal } = request;
  const { path, ...declared } = wanted;
  const type = mime.getType(path) ?? 'application/octet-stream';
  const content = await backend.read(path).catch((error: unknown) => {
    if (!(error instanceof Refusal && error.code === 'not_found')) throw error;
    throw new Refusal('not_found', `The task did not write its declared output "${path}".`);
  });
  const blob = await transfer(content, signal, async () =>
    host.keepOutput?.(maskedCopy(content, type, mask)),
  );
  const uri = formatWorkspaceUri(manifest.workspace.name, path);
  return { path, uri, ...declared, mime: type, ...(blob && { blob }) };
}

/** Throws at the first output that is missing, after yielding those before it. */
export async function* collectOutputs(
  task: Task,
  found: string[],
  context: Context,
): AsyncGenerator<RunOutput> {
  for (const wanted of wantedOutputs(task, found)) yield await collect(wanted, context);
}

/** The list is only for display, so an entry that names no file of this workspace is passed over. */
export async function collectFixedOutputs(context: Context): Promise<RunOutput[]> {
  const { output = [], workspace } = context.request.manifest;
  const outputs: RunOutput[] = [];
  for (const ref of output) {
    try {
      const place = parseWorkspaceUri(ref.uri);
      if (place.workspace === workspace.name)
        outputs.push({ ...(await collect({ path: place.path }, context)), ...ref });
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
    }
  }
  return outputs;
}
