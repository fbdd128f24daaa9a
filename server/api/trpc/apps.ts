import { z } from 'zod';
import { nameField } from '@/server/access/users';
import { addDocument, newKinds } from '@/server/apps/add-document';
import { arrangePage } from '@/server/apps/arrange';
import { listApps } from '@/server/apps/list';
import { moveInApp } from '@/server/apps/move';
import { openView } from '@/server/apps/open';
import { createFromTemplate, listTemplates } from '@/server/apps/templates';
import { retitlePage, updateApp } from '@/server/apps/update';
import { listDocuments } from '@/server/documents/read';
import { id, place } from '../fields';
import { procedure, router } from './base';

const project = z.object({ projectId: id });
const description = z.string().trim().max(1000).optional();

export const apps = router({
  list: procedure.query(({ ctx }) => listApps(ctx.services, ctx.actor)),
  templates: procedure.query(({ ctx }) => listTemplates(ctx.actor)),
  create: procedure
    .input(project.extend({ title: nameField, template: z.string().max(100), description }))
    .mutation(({ ctx, input }) => createFromTemplate(ctx.services, ctx.actor, input)),
  update: procedure
    .input(
      project.extend({
        folder: z.string(),
        title: nameField.optional(),
        description,
        landingPage: z.string().optional(),
      }),
    )
    .mutation(({ ctx, input }) => updateApp(ctx.services, ctx.actor, input)),
  open: procedure
    .input(place.extend({ id: id.optional() }))
    .query(({ ctx, input }) => openView(ctx.services, ctx.actor, input)),
  /** Held open. The list comes with its cursor, so no change can fall between the two. */
  watch: procedure
    .input(project.extend({ cursor: z.string().nullable() }))
    .query(async ({ ctx: { services, actor }, input, signal }) => {
      const cursor = await services.treeChanges(actor, input.projectId, input.cursor, signal);
      const documents =
        cursor === input.cursor ? null : await listDocuments(services, actor, input.projectId);
      return { cursor, documents };
    }),
  addDocument: procedure
    .input(project.extend({ folder: z.string(), kind: z.enum(newKinds), title: nameField }))
    .mutation(({ ctx, input }) => addDocument(ctx.services, ctx.actor, input)),
  retitle: procedure
    .input(z.object({ id, title: nameField }))
    .mutation(({ ctx, input }) => retitlePage(ctx.services, ctx.actor, input.id, input.title)),
  move: procedure
    .input(project.extend({ from: z.string(), to: z.string() }))
    .mutation(({ ctx, input }) => moveInApp(ctx.services, ctx.actor, input)),
  arrange: procedure
    .input(z.object({ id, targetId: id, side: z.enum(['before', 'after']) }))
    .mutation(({ ctx, input }) => arrangePage(ctx.services, ctx.actor, input)),
});
