import { z } from 'zod';
import type { FileSource } from '@/lib/kinds/table';
import type { Actor } from '@/server/access/actor';
import { readDocument, streamOf } from '@/server/documents/read';
import type { Runs } from '@/server/runs';
import type { RunDeps } from '@/server/runs/deps';
import { openWorkspaceFile } from '@/server/runs/workspace-files';
import type { TableFile } from './tables';

const text = z.string();

/** A table, and which of its rows in which order. */
export const tableRequest = z.object({
  source: z.discriminatedUnion('in', [
    z.object({ in: z.literal('run'), runId: text, hash: text, name: text }),
    z.object({ in: z.literal('workspace'), projectId: text, uri: text, base: text }),
    z.object({ in: z.literal('document'), projectId: text, path: text }),
  ]),
  search: z.string().max(200).optional(),
  sort: z.object({ column: z.int().min(0), descending: z.boolean() }).optional(),
});

/** Finds a table's file under the same rule as downloading it. */
export async function tableFile(
  deps: RunDeps & { runs: Runs },
  actor: Actor,
  source: FileSource,
): Promise<TableFile> {
  if (source.in === 'run') {
    const { hash, size } = await deps.runs.getOutputBlob(actor, source.runId, source.hash);
    return { key: hash, name: source.name, size, open: async (range) => deps.blobs.read(hash, range) };
  }
  if (source.in === 'document') {
    const { projectId, path } = source;
    const document = await readDocument(deps, actor, { projectId, path });
    const open: TableFile['open'] = async (range) => streamOf(deps.blobs, document, range);
    return { key: document.hash, name: path, size: document.size, open };
  }
  const { version, size, content } = await openWorkspaceFile(deps, actor, source);
  content.destroy();
  return {
    key: version,
    name: source.uri,
    size,
    open: async (range) => (await openWorkspaceFile(deps, actor, source, range)).content,
  };
}
