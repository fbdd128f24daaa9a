import { z } from 'zod';
import { givenParams, id } from '../fields';
import { procedure, router } from './base';

/** The form itself comes with `runs.watch`. */
export const params = router({
  set: procedure
    .input(z.object({ documentId: id, values: givenParams }))
    .mutation(({ ctx, input }) => ctx.services.params.set(ctx.actor, input.documentId, input.values)),
});
