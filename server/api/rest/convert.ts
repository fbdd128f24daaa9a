import contentDisposition from 'content-disposition';
import { Hono } from 'hono';
import { z } from 'zod';
import { exportPage } from '@/server/convert/export-page';
import { importPage } from '@/server/convert/import-page';
import type { RestEnv } from './base';

const exportQuery = z.object({ format: z.enum(['html', 'ipynb']), code: z.stringbool().default(true) });

export const convert = new Hono<RestEnv>()
  .post('/projects/:projectId/import/:path{.+}', async (c) => {
    const content = c.env.incoming.iterator({ destroyOnReturn: false });
    return c.json(await importPage(c.var.services, c.var.actor, c.req.param(), content), 201);
  })
  .get('/projects/:projectId/export/:path{.+}', async (c) => {
    const format = exportQuery.parse(c.req.query());
    const { name, bytes } = await exportPage(c.var.services, c.var.actor, c.req.param(), format);
    return c.body(bytes, 200, {
      'content-type': format.format === 'html' ? 'text/html; charset=utf-8' : 'application/x-ipynb+json',
      'content-disposition': contentDisposition(name),
      'content-security-policy': 'sandbox',
      'cache-control': 'no-store',
    });
  });
