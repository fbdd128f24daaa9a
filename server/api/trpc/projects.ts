import { z } from 'zod';
import { nameField } from '@/server/access/users';
import { id } from '../fields';
import { procedure, router } from './base';

export const projects = router({
  list: procedure.query(({ ctx }) => ctx.services.projects.list(ctx.actor)),
  create: procedure
    .input(z.object({ name: nameField }))
    .mutation(({ ctx, input }) => ctx.services.projects.create(ctx.actor, input.name)),
  rename: procedure
    .input(z.object({ projectId: id, name: nameField }))
    .mutation(({ ctx, input }) => ctx.services.projects.rename(ctx.actor, input.projectId, input.name)),
});
