import { z } from 'zod';
import { limits } from '@/lib/limits';
import { tableFile, tableRequest } from '@/server/tables/sources';
import { procedure, router } from './base';

const pageRequest = tableRequest.extend({
  offset: z.int().min(0),
  limit: z.int().min(1).max(limits.tablePageRows),
  glance: z.boolean().optional(),
});

export const tables = router({
  page: procedure.input(pageRequest).query(async ({ ctx: { services, actor }, input }) => {
    const { source, glance, ...query } = input;
    return services.tables.page(await tableFile(services, actor, source), query, glance);
  }),
  summary: procedure
    .input(tableRequest.pick({ source: true }))
    .query(async ({ ctx: { services, actor }, input }) =>
      services.tables.summary(await tableFile(services, actor, input.source)),
    ),
});
