import { initTRPC, TRPCError } from '@trpc/server';
import { ZodError } from 'zod';
import { Refusal } from '@/lib/errors';
import type { Actor } from '@/server/access/actor';
import type { Services } from '@/server/services';
import { describeInvalid } from '../fields';
import { statuses, UNEXPECTED } from '../statuses';

export interface Context {
  services: Services;
  identify(): Promise<Actor>;
}

const t = initTRPC.context<Context>().create({ isDev: false });

export const router = t.router;

/** Says who is asking, as `ctx.actor`. What they may do is for the service to decide, by the policy. */
export const procedure = t.procedure
  .use(async ({ ctx, path, next }) => {
    const result = await next();
    if (result.ok) return result;
    const { cause, code } = result.error;
    if (cause instanceof Refusal)
      throw new TRPCError({ code: statuses[cause.code].trpc, message: cause.message });
    if (cause instanceof ZodError)
      throw new TRPCError({ code: 'BAD_REQUEST', message: describeInvalid(cause) });
    if (code !== 'INTERNAL_SERVER_ERROR') return result;
    ctx.services.log.error({ err: cause, procedure: path }, 'procedure failed');
    throw new TRPCError({ code, message: UNEXPECTED });
  })
  .use(async ({ ctx, next }) => next({ ctx: { actor: await ctx.identify() } }));
