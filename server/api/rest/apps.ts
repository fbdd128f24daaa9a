import { pipeline } from 'node:stream/promises';
import { RESPONSE_ALREADY_SENT } from '@hono/node-server/utils/response';
import contentDisposition from 'content-disposition';
import { Hono } from 'hono';
import { nameField } from '@/server/access/users';
import { downloadFolder } from '@/server/apps/download';
import { importApp } from '@/server/apps/import';
import type { RestEnv } from './base';

export const apps = new Hono<RestEnv>()
  .post('/projects/:projectId/apps', async (c) => {
    const app = {
      projectId: c.req.param('projectId'),
      title: nameField.parse(c.req.query('title') ?? 'Imported'),
    };
    const zip = c.env.incoming.iterator({ destroyOnReturn: false });
    return c.json(await importApp(c.var.services, c.var.actor, app, zip), 201);
  })
  .get('/projects/:projectId/zip', async (c) => {
    const place = { projectId: c.req.param('projectId'), path: c.req.query('folder') ?? '' };
    const { name, zip } = await downloadFolder(c.var.services, c.var.actor, place);
    c.env.outgoing.writeHead(200, {
      'content-type': 'application/zip',
      'content-disposition': contentDisposition(name),
      'cache-control': 'no-store',
    });
    // On a fault `pipeline` cuts the connection, so nobody takes half a zip for a whole one.
    await pipeline(zip, c.env.outgoing).catch(() => {});
    return RESPONSE_ALREADY_SENT;
  });
