import { z } from 'zod';
import { Refusal } from '@/lib/errors';
import type { Confirmation } from '@/lib/runs/types';
import { NeedsConfirmation } from '@/server/runs/confirmation';
import { wholeLog } from '@/server/runs/results';
import { givenParams, id } from '../fields';
import { procedure, router } from './base';

const run = z.object({ runId: id });

export const runs = router({
  start: procedure
    .input(
      z.object({
        documentId: id,
        blockId: id,
        until: z.boolean().optional(),
        params: givenParams.optional(),
        confirm: z.string().optional(),
      }),
    )
    .mutation(async ({ ctx, input }): Promise<{ runId: string } | { needsConfirmation: Confirmation }> => {
      const { documentId, blockId, params = 'current', ...rest } = input;
      try {
        return {
          runId: await ctx.services.runs.startBlock(ctx.actor, {
            document: { id: documentId },
            block: blockId,
            params,
            ...rest,
          }),
        };
      } catch (error) {
        if (error instanceof NeedsConfirmation) return { needsConfirmation: error.confirmation };
        throw error;
      }
    }),
  /** Takes the id of a run or of a page run. */
  cancel: procedure.input(run).mutation(({ ctx, input }) => ctx.services.runs.cancel(ctx.actor, input)),
  watch: procedure
    .input(z.object({ documentId: id, cursor: z.string().nullable() }))
    .query(({ ctx, input, signal }) =>
      ctx.services.runs.watch(ctx.identify, input.documentId, input.cursor, signal),
    ),
  /** Without `blockId`, all blocks. */
  clear: procedure
    .input(z.object({ documentId: id, blockId: id.optional() }))
    .mutation(({ ctx, input }) =>
      ctx.services.runs.clear(ctx.actor, { id: input.documentId }, input.blockId ?? { all: true }),
    ),
  /** The whole log of a task, counted from 0, or without `task` that of the steps around the tasks. */
  log: procedure.input(run.extend({ task: z.int().optional() })).query(async ({ ctx, input }) => {
    const { result } = await ctx.services.runs.getRun(ctx.actor, input);
    const part = input.task === undefined ? result : result?.tasks[input.task];
    if (!part) throw new Refusal('not_found', 'The run has no such log yet.');
    return wholeLog(ctx.services.blobs, part);
  }),
});
