import { cleanPath, folderOf, isWithin, joinPath, nameOf, pathFrom } from '@/lib/documents/paths';
import { Refusal } from '@/lib/errors';
import { formatVanceUri } from '@/lib/manifest/uri';
import type { Actor } from '@/server/access/actor';
import type { Place } from '@/server/access/policy';
import { type Content, receive, textContent } from '@/server/documents/content';
import { createDocuments } from '@/server/documents/create';
import type { DocumentDeps } from '@/server/documents/deps';
import { freePath, inside } from '@/server/documents/store';
import { checkImportable, isNotebook, pagePathFor } from './names';
import type { Converter } from './thread';

export type ConvertDeps = DocumentDeps & { converter: Converter };

interface Upload {
  path: string;
  content: AsyncIterable<Uint8Array>;
  pagePath: string;
  /** Where the page's relative `vance:` paths start. */
  baseDir: string;
  /** The documents that the code may name. */
  paths: string[];
}

async function convertUpload(converter: Converter, { path, content, pagePath, baseDir, paths }: Upload) {
  const [name, folder] = [nameOf(path), folderOf(path)];
  const chunks: Uint8Array[] = [];
  let size = 0;
  for await (const chunk of content) {
    size += chunk.length;
    checkImportable(name, size);
    chunks.push(chunk);
  }
  const neighbours = new Map(
    paths
      .filter((other) => isWithin(other, folder))
      .map((other) => [pathFrom(folder, other), formatVanceUri({ project: null, path: other }, baseDir)]),
  );
  return converter.run('import', { name, bytes: Buffer.concat(chunks), pagePath, neighbours });
}

/** A file of a zip that becomes a workbook. A notebook that cannot be read is kept as the file that it is. */
export async function receiveZipped(
  { blobs, converter }: ConvertDeps,
  { path, open }: { path: string; open(): AsyncIterable<Uint8Array> },
  target: string,
  paths: string[],
) {
  const assets = new Map<string, Content>();
  const asItIs = async (at: string, notes: string[]) => ({
    target: at,
    content: await receive(blobs, at, open()),
    assets,
    notes,
  });
  if (target === path || !isNotebook(path)) return asItIs(target, []);
  try {
    const made = await convertUpload(converter, {
      path,
      content: open(),
      pagePath: target,
      baseDir: '',
      paths,
    });
    for (const [asset, bytes] of made.assets) assets.set(asset, await receive(blobs, asset, bytes));
    return {
      target,
      content: textContent(made.page),
      assets,
      notes: made.notes.map((note) => `${path}: ${note}`),
    };
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    return asItIs(path, [`${path} did not become a page. ${error.message}`]);
  }
}

/** Stores the page that a notebook or runbook at this place would be, with its assets. It overwrites nothing. */
export async function importPage(
  deps: ConvertDeps,
  actor: Actor,
  given: Place,
  content: AsyncIterable<Uint8Array>,
): Promise<{ path: string; notes: string[] }> {
  const { db, policy } = deps;
  const { projectId } = given;
  const path = cleanPath(given.path);
  await policy.require(actor, 'write', { projectId, path });
  checkImportable(nameOf(path), 0);
  const pagePath = await freePath(db, { projectId, path: pagePathFor(path) });
  const baseDir = (await policy.appAt({ projectId, path }))?.folder ?? folderOf(path);
  const existing = await db.document.findMany({
    where: { projectId, trashId: '', path: inside(baseDir) },
    select: { path: true },
  });
  const paths = existing.map((document) => document.path);
  const { page, assets, notes } = await convertUpload(deps.converter, {
    path,
    content,
    pagePath,
    baseDir,
    paths,
  });
  const taken = new Set(paths);
  const files = [...assets]
    .map(([asset, bytes]) => ({ path: joinPath(baseDir, asset), content: bytes }))
    .filter((file) => !taken.has(file.path));
  await createDocuments(deps, actor, projectId, [{ path: pagePath, content: page }, ...files]);
  return { path: pagePath, notes };
}
