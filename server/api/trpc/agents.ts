import { z } from 'zod';
import { limits } from '@/lib/limits';
import { readMessages } from '@/server/agents/messages';
import { connectionSchema } from '@/server/agents/models/connection';
import { id } from '../fields';
import { procedure, router } from './base';

const document = z.object({ documentId: id });
const tooLong = `A message may have at most ${limits.chatMessageCharacters} characters.`;

export const models = router({
  isSet: procedure.query(({ ctx }) => ctx.services.models.isSet(ctx.actor)),
  get: procedure.query(({ ctx }) => ctx.services.models.get(ctx.actor)),
  /** Without `apiKey` the stored key stays, and with '' it goes. */
  set: procedure
    .input(connectionSchema)
    .mutation(({ ctx, input }) => ctx.services.models.set(ctx.actor, input)),
  remove: procedure.mutation(({ ctx }) => ctx.services.models.remove(ctx.actor)),
  test: procedure
    .input(connectionSchema.optional())
    .mutation(({ ctx, input }) => ctx.services.models.test(ctx.actor, input)),
});

export const processes = router({
  /** The message that a `vance-process:` output pins. */
  message: procedure.input(z.object({ processId: id, messageId: id })).query(async ({ ctx, input }) => {
    const [message] = await readMessages(ctx.services, ctx.actor, input.processId, input.messageId);
    return message?.text ?? '';
  }),
});

export const assistant = router({
  send: procedure
    .input(
      document.extend({
        text: z.string().trim().min(1).max(limits.chatMessageCharacters, tooLong),
        blockId: id.optional(),
      }),
    )
    .mutation(({ ctx, input }) =>
      ctx.services.assistant.send(ctx.actor, input.documentId, input.text, input.blockId),
    ),
  stop: procedure
    .input(document)
    .mutation(({ ctx, input }) => ctx.services.assistant.stop(ctx.actor, input.documentId)),
  answer: procedure
    .input(document.extend({ questionId: id, allowed: z.boolean() }))
    .mutation(({ ctx, input }) =>
      ctx.services.assistant.answer(ctx.actor, input.documentId, input.questionId, input.allowed),
    ),
  startOver: procedure
    .input(document)
    .mutation(({ ctx, input }) => ctx.services.assistant.startOver(ctx.actor, input.documentId)),
  watch: procedure
    .input(document.extend({ cursor: z.string().nullable() }))
    .query(({ ctx, input, signal }) =>
      ctx.services.assistant.watch(ctx.identify, input.documentId, input.cursor, signal),
    ),
});
