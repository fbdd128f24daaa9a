import { Hono } from 'hono';
import { type RestEnv, smallBody } from './rest/base';

/** MCP over streamable HTTP, without sessions: each request stands alone, under its own token. */
export const mcp = new Hono<RestEnv>().all('/mcp', smallBody, async (c) => {
  // A browser's sign-in does not count, so no page can be tricked into calling a tool.
  if (!c.var.actor.person || !/^Bearer\s/i.test(c.req.header('authorization') ?? '')) {
    const error = 'Send an API token as "Authorization: Bearer TOKEN".';
    return c.json({ error }, 401, { 'www-authenticate': 'Bearer' });
  }
  if (c.req.method !== 'POST')
    return c.json({ error: 'This server takes only POST.' }, 405, { allow: 'POST' });
  const { answerMcp } = await import('./mcp-server');
  return answerMcp(c.var.services, c.var.actor, c.req.raw);
});
