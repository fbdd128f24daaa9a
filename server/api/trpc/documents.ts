import { z } from 'zod';
import type { DocumentEntry } from '@/lib/documents/types';
import { createDocuments } from '@/server/documents/create';
import { duplicate } from '@/server/documents/duplicate';
import { listRevisions, readRevision, restoreRevision } from '@/server/documents/history';
import { move } from '@/server/documents/move';
import { listDocuments, openDocument } from '@/server/documents/read';
import { listTrash, trash as moveToTrash, restore } from '@/server/documents/trash';
import { purge } from '@/server/retention/purge';
import { documentKey, id, place } from '../fields';
import { procedure, router } from './base';

const project = z.object({ projectId: id });

export const documents = router({
  list: procedure
    .input(project)
    .query(({ ctx, input }) => listDocuments(ctx.services, ctx.actor, input.projectId)),
  /** Held open. Gives a new cursor when the list or the asker's roles changed, and otherwise the same one. */
  watch: procedure
    .input(project.extend({ cursor: z.string().nullable() }))
    .query(({ ctx, input, signal }) =>
      ctx.services.treeChanges(ctx.actor, input.projectId, input.cursor, signal),
    ),
  open: procedure.input(documentKey).query(({ ctx, input }) => openDocument(ctx.services, ctx.actor, input)),
  create: procedure
    .input(place.extend({ text: z.string().default(''), rename: z.boolean().optional() }))
    .mutation(async ({ ctx, input: { projectId, path, text, rename } }) => {
      const [entry] = await createDocuments(ctx.services, ctx.actor, projectId, [{ path, content: text }], {
        rename,
      });
      return entry as DocumentEntry;
    }),
  move: procedure
    .input(project.extend({ from: z.string(), to: z.string() }))
    .mutation(({ ctx, input }) => move(ctx.services, ctx.actor, input)),
  duplicate: procedure.input(place).mutation(({ ctx, input }) => duplicate(ctx.services, ctx.actor, input)),
  delete: procedure.input(place).mutation(({ ctx, input }) => moveToTrash(ctx.services, ctx.actor, input)),
});

export const trash = router({
  list: procedure
    .input(project)
    .query(({ ctx, input }) => listTrash(ctx.services, ctx.actor, input.projectId)),
  restore: procedure
    .input(z.object({ id }))
    .mutation(({ ctx, input }) => restore(ctx.services, ctx.actor, input.id)),
  purge: procedure
    .input(z.object({ id }))
    .mutation(({ ctx, input }) => purge(ctx.services, ctx.actor, input.id)),
});

const revision = z.object({ documentId: id, id: z.int32() });

export const revisions = router({
  list: procedure
    .input(z.object({ documentId: id, cursor: z.int32().optional() }))
    .query(({ ctx, input }) => listRevisions(ctx.services, ctx.actor, input.documentId, input.cursor)),
  get: procedure
    .input(revision)
    .query(({ ctx, input }) => readRevision(ctx.services, ctx.actor, input.documentId, input.id)),
  restore: procedure
    .input(revision)
    .mutation(({ ctx, input }) => restoreRevision(ctx.services, ctx.actor, input.documentId, input.id)),
});
