import { z } from 'zod';
import { nameField, newUserFields, passwordField } from '@/server/access/users';
import { id } from '../fields';
import { procedure, router } from './base';

export const account = router({
  /** Answers anybody, so that the browser knows which view to start with. */
  me: procedure.query(async ({ ctx: { actor, services } }) => ({
    person: actor.person,
    needsSetup: !actor.person && (await services.accounts.needsSetup()),
    confinement: actor.person && services.confinement,
  })),
  setup: procedure
    .input(newUserFields.extend({ token: z.string() }))
    .mutation(({ ctx, input: { token, ...user } }) => ctx.services.accounts.createFirst(token, user)),
  rename: procedure
    .input(z.object({ name: nameField }))
    .mutation(({ ctx, input }) => ctx.services.accounts.rename(ctx.actor, input.name)),
});

export const tokens = router({
  list: procedure.query(({ ctx }) => ctx.services.accounts.listTokens(ctx.actor)),
  create: procedure
    .input(z.object({ name: nameField }))
    .mutation(({ ctx, input }) => ctx.services.accounts.createToken(ctx.actor, input.name)),
  revoke: procedure
    .input(z.object({ id }))
    .mutation(({ ctx, input }) => ctx.services.accounts.revokeToken(ctx.actor, input.id)),
});

export const people = router({
  list: procedure.query(({ ctx }) => ctx.services.accounts.list(ctx.actor)),
  add: procedure
    .input(newUserFields.extend({ admin: z.boolean().optional() }))
    .mutation(({ ctx, input }) => ctx.services.accounts.add(ctx.actor, input)),
  resetPassword: procedure
    .input(z.object({ userId: id, password: passwordField }))
    .mutation(({ ctx, input }) =>
      ctx.services.accounts.resetPassword(ctx.actor, input.userId, input.password),
    ),
});
