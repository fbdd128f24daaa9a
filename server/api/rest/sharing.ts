import { Hono } from 'hono';
import { emailField } from '@/server/access/users';
import { area, role } from '../fields';
import { jsonBody, type RestEnv, smallBody } from './base';

const shareBody = area.pick({ app: true }).extend({ email: emailField, role: role.nullable() });

export const sharing = new Hono<RestEnv>().put('/projects/:projectId/shares', smallBody, async (c) => {
  const share = await jsonBody(c, shareBody);
  await c.var.services.shares.set(
    c.var.actor,
    { projectId: c.req.param('projectId'), app: share.app },
    share.email,
    share.role,
  );
  return c.json(share);
});
