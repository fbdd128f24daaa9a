import { z } from 'zod';
import { limits } from '@/lib/limits';
import { emailField, newUserFields } from '@/server/access/users';
import { area, id, role } from '../fields';
import { procedure, router } from './base';

export const shares = router({
  list: procedure.input(area).query(({ ctx, input }) => ctx.services.shares.list(ctx.actor, input)),
  set: procedure
    .input(area.extend({ email: emailField, role: role.nullable() }))
    .mutation(({ ctx, input }) => ctx.services.shares.set(ctx.actor, input, input.email, input.role)),
});

const token = z.string().max(200);

export const invitations = router({
  list: procedure.input(area).query(({ ctx, input }) => ctx.services.invitations.list(ctx.actor, input)),
  create: procedure
    .input(area.extend({ role }))
    .mutation(({ ctx, input }) => ctx.services.invitations.create(ctx.actor, input, input.role)),
  withdraw: procedure
    .input(area.extend({ id }))
    .mutation(({ ctx, input }) => ctx.services.invitations.withdraw(ctx.actor, input, input.id)),
  describe: procedure
    .input(z.object({ token }))
    .query(({ ctx, input }) => ctx.services.invitations.describe(input.token)),
  accept: procedure
    .input(z.object({ token, account: newUserFields.optional() }))
    .mutation(({ ctx, input }) => ctx.services.invitations.accept(ctx.actor, input.token, input.account)),
});

export const publicLinks = router({
  get: procedure.input(area).query(({ ctx, input }) => ctx.services.publicLinks.get(ctx.actor, input)),
  set: procedure
    .input(area.extend({ enabled: z.boolean() }))
    .mutation(({ ctx, input }) => ctx.services.publicLinks.set(ctx.actor, input, input.enabled)),
});

const name = z
  .string()
  .regex(/^[\w.-]{1,100}$/, "A secret's name has only letters, digits, dots, dashes and underscores.");
const value = z
  .string()
  .min(1, 'A secret cannot be empty.')
  .max(limits.secretBytes, `A secret may have at most ${limits.secretBytes} characters.`)
  .refine((text) => !text.includes('\0'), 'A secret cannot hold a NUL character.');

export const secrets = router({
  list: procedure.input(area).query(({ ctx, input }) => ctx.services.secrets.list(ctx.actor, input)),
  set: procedure
    .input(area.extend({ name, value }))
    .mutation(({ ctx, input }) => ctx.services.secrets.set(ctx.actor, input, input.name, input.value)),
  remove: procedure
    .input(area.extend({ name }))
    .mutation(({ ctx, input }) => ctx.services.secrets.remove(ctx.actor, input, input.name)),
});
