import { Hono } from 'hono';
import { readMessages } from '@/server/agents/messages';
import type { RestEnv } from './base';

export const processes = new Hono<RestEnv>().get('/process/:processId/messages', async (c) => {
  const { services, actor } = c.var;
  return c.json({
    messages: await readMessages(services, actor, c.req.param('processId'), c.req.query('id')),
  });
});
