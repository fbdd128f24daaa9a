import { Hono } from 'hono';
import { ZodError } from 'zod';
import { API_ROOT } from '@/lib/documents/url';
import { Refusal } from '@/lib/errors';
import { NeedsConfirmation } from '@/server/runs/confirmation';
import type { Services } from '@/server/services';
import { describeInvalid } from '../fields';
import { mcp } from '../mcp';
import { statuses, UNEXPECTED } from '../statuses';
import { apps } from './apps';
import type { RestEnv } from './base';
import { convert } from './convert';
import { documents } from './documents';
import { outputs } from './outputs';
import { processes } from './processes';
import { runs } from './runs';
import { sharing } from './sharing';
import { signInRoutes } from './sign-in';
import { tables } from './tables';
import { verify } from './verify';

const resources = [apps, convert, documents, outputs, processes, runs, sharing, tables, verify];

export function createRest(services: Services): Hono<RestEnv> {
  const app = new Hono<RestEnv>();
  app.get('/healthz', (c) => c.json({ ok: true }));
  app.use(async (c, next) => {
    c.set('services', services);
    c.set('actor', await services.identify(c.env.incoming.headers));
    await next();
  });
  app.route('/', signInRoutes());
  app.route('/', mcp);
  for (const resource of resources) app.route(API_ROOT, resource);

  app.notFound((c) => c.json({ error: `There is no route ${c.req.method} ${c.req.path}.` }, 404));
  app.onError((error, c) => {
    if (error instanceof ZodError) return c.json({ error: describeInvalid(error) }, 400);
    if (error instanceof Refusal) {
      const confirmation = error instanceof NeedsConfirmation ? error.confirmation : undefined;
      return c.json({ error: error.message, confirmation }, statuses[error.code].http);
    }
    services.log.error({ err: error, route: c.req.routePath }, 'request failed');
    return c.json({ error: UNEXPECTED }, 500);
  });
  return app;
}
