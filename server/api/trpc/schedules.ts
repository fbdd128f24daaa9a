import { z } from 'zod';
import type { Confirmation } from '@/lib/runs/types';
import { signedIn } from '@/server/access/actor';
import { NeedsConfirmation } from '@/server/runs/confirmation';
import {
  dismissAlert,
  getSchedule,
  listAlerts,
  pauseSchedule,
  removeSchedule,
  setSchedule,
} from '@/server/schedules/manage';
import { inWords, nextTimes } from '@/server/schedules/timing';
import { givenParams, id } from '../fields';
import { procedure, router } from './base';

const timing = z.object({ cron: z.string().trim().max(200), timeZone: z.string().trim().max(100) });
const ofDocument = procedure.input(z.object({ documentId: id }));

export const schedules = router({
  get: ofDocument.query(({ ctx, input }) => getSchedule(ctx.services, ctx.actor, input.documentId)),
  preview: procedure.input(timing).query(({ ctx, input }) => {
    signedIn(ctx.actor);
    return { next: nextTimes(input, new Date(), 3), words: inWords(input), timeZone: input.timeZone };
  }),
  set: procedure
    .input(timing.extend({ documentId: id, params: givenParams.optional(), confirm: z.string().optional() }))
    .mutation(async ({ ctx, input }): Promise<{ needsConfirmation?: Confirmation }> => {
      try {
        await setSchedule(ctx.services, ctx.actor, input);
        return {};
      } catch (error) {
        if (error instanceof NeedsConfirmation) return { needsConfirmation: error.confirmation };
        throw error;
      }
    }),
  pause: ofDocument.mutation(({ ctx, input }) => pauseSchedule(ctx.services, ctx.actor, input.documentId)),
  remove: ofDocument.mutation(({ ctx, input }) => removeSchedule(ctx.services, ctx.actor, input.documentId)),
  alerts: procedure.query(({ ctx }) => listAlerts(ctx.services, ctx.actor)),
  dismiss: ofDocument.mutation(({ ctx, input }) => dismissAlert(ctx.services, ctx.actor, input.documentId)),
});
