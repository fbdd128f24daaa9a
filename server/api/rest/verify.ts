import { Hono } from 'hono';
import { z } from 'zod';
import type { DocumentKey } from '@/server/documents/read';
import { givenParams, id } from '../fields';
import { jsonBody, type RestContext, type RestEnv, smallBody } from './base';
import { CANCEL_SECONDS, waitSeconds } from './runs';

const page = z.object({ projectId: id, path: z.string() });
const start = page.extend({
  waitSeconds,
  resume: z.boolean().optional(),
  params: givenParams.optional(),
  confirm: z.string().optional(),
});

async function answer(c: RestContext, key: DocumentKey, seconds = 0): Promise<Response> {
  return c.json((await c.var.services.verify.check(c.var.actor, key, seconds)) ?? { status: 'never_run' });
}

export const verify = new Hono<RestEnv>()
  .post('/verify', smallBody, async (c) => {
    const { projectId, path, waitSeconds, ...rest } = await jsonBody(c, start);
    const id = await c.var.services.verify.start(c.var.actor, { ...rest, document: { projectId, path } });
    return answer(c, { id }, waitSeconds);
  })
  .get('/verify', (c) => answer(c, page.parse(c.req.query())))
  .post('/verify/cancel', smallBody, async (c) => {
    const id = await c.var.services.verify.stop(c.var.actor, await jsonBody(c, page));
    return answer(c, { id }, CANCEL_SECONDS);
  })
  .get('/verify/record', async (c) => {
    const { runId, ...key } = page.extend({ runId: id.optional() }).parse(c.req.query());
    const record = await c.var.services.verify.record(c.var.actor, key, runId);
    return c.json(record, 200, { 'content-disposition': 'attachment; filename="record.json"' });
  });
