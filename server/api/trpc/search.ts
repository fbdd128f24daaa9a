import { z } from 'zod';
import { limits } from '@/lib/limits';
import { procedure, router } from './base';

export const search = router({
  find: procedure
    .input(z.object({ query: z.string().max(limits.searchCharacters) }))
    .query(({ ctx, input }) => ctx.services.search(ctx.actor, input.query)),
});
