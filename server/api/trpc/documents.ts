import { z } from 'zod';
import { duplicate } from '@/server/documents/duplicate';
import { listRevisions, readRevision, restoreRevision } from '@/server/documents/history';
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
  open: procedure.input(documentKey).query(({ ctx, input }) => openDocument(ctx.services, ctx.actor, input)),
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
