import { PassThrough, type Readable } from 'node:stream';
import yazl from 'yazl';
import { cleanFolder, joinPath, nameOf, pathFrom } from '@/lib/documents/paths';
import { Refusal } from '@/lib/errors';
import type { Actor } from '@/server/access/actor';
import type { Place } from '@/server/access/policy';
import type { DocumentDeps } from '@/server/documents/deps';
import { readDocument, streamOf } from '@/server/documents/read';
import { inside } from '@/server/documents/store';

/** A folder as a zip, written while it is sent: one document is read at a time. */
export async function downloadFolder(
  deps: DocumentDeps,
  actor: Actor,
  { projectId, path }: Place,
): Promise<{ name: string; zip: Readable }> {
  const folder = cleanFolder(path);
  await deps.policy.require(actor, 'read', { projectId, path: folder });
  const documents = await deps.db.document.findMany({
    where: { projectId, trashId: '', path: inside(folder) },
    select: { id: true, path: true, updatedAt: true },
    orderBy: { path: 'asc' },
  });
  if (documents.length === 0) throw new Refusal('not_found', `There is no folder "${folder}".`);

  // A zip's names may not start like a Windows drive.
  const name = nameOf(folder).replaceAll(':', '-') || 'project';
  const archive = new yazl.ZipFile();
  const zip = archive.outputStream.pipe(new PassThrough());
  archive.on('error', (error) => zip.destroy(error));
  for (const { id, path, updatedAt } of documents) {
    const entryName = joinPath(name, pathFrom(folder, path));
    archive.addReadStreamLazy(entryName, { mtime: updatedAt }, (give) => {
      readDocument(deps, actor, { id }).then(
        (document) => {
          const content = streamOf(deps.blobs, document).on('error', (error) => zip.destroy(error));
          const release = () => content.destroy();
          if (zip.destroyed) return release();
          zip.once('close', release);
          give(
            null,
            content.once('close', () => zip.off('close', release)),
          );
        },
        (error) => zip.destroy(error),
      );
    });
  }
  archive.end();
  return { name: `${name}.zip`, zip };
}
