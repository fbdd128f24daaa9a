import { z } from 'zod';
import type { Confirmation } from '@/lib/runs/types';
import { NeedsConfirmation } from '@/server/runs/confirmation';
import { id } from '../fields';
import { procedure, router } from './base';

const page = z.object({ documentId: id });

export const verify = router({
  start: procedure
    .input(page.extend({ resume: z.boolean().optional(), confirm: z.string().optional() }))
    .mutation(
      async ({ ctx, input: { documentId, ...rest } }): Promise<{ needsConfirmation?: Confirmation }> => {
        try {
          await ctx.services.verify.start(ctx.actor, {
            ...rest,
            document: { id: documentId },
            params: 'current',
          });
          return {};
        } catch (error) {
          if (error instanceof NeedsConfirmation) return { needsConfirmation: error.confirmation };
          throw error;
        }
      },
    ),
  stop: procedure
    .input(page)
    .mutation(({ ctx, input }) => ctx.services.verify.stop(ctx.actor, { id: input.documentId })),
  watch: procedure
    .input(page.extend({ cursor: z.string().nullable() }))
    .query(({ ctx, input, signal }) =>
      ctx.services.verify.watch(ctx.identify, input.documentId, input.cursor, signal),
    ),
  report: procedure.input(page.extend({ runId: id, delivery: z.string() })).query(async ({ ctx, input }) => {
    const { result, reports } = await ctx.services.verify.record(
      ctx.actor,
      { id: input.documentId },
      input.runId,
    );
    const found = result.reports.find(({ delivery }) => delivery === input.delivery);
    return found ? { sha256: found.sha256, text: reports[found.path] ?? '' } : null;
  }),
});
