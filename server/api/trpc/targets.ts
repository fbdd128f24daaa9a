import { procedure, router } from './base';

export const targets = router({
  list: procedure.query(({ ctx }) => ctx.services.targets.list(ctx.actor)),
});
