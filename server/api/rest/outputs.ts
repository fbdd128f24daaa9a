import { Hono } from 'hono';
import { z } from 'zod';
import type { ByteRange } from '@/server/runner/types';
import { openWorkspaceFile } from '@/server/runs/workspace-files';
import { uploadToWorkspace } from '@/server/runs/workspaces';
import type { RestEnv } from './base';
import { uploadOf } from './documents';
import { sendFile } from './send-file';

const workspaceQuery = z.object({ uri: z.string(), base: z.string().default('') });

export const outputs = new Hono<RestEnv>()
  .get('/projects/:projectId/workspace/file', async (c) => {
    const key = { ...workspaceQuery.parse(c.req.query()), projectId: c.req.param('projectId') };
    const open = (range?: ByteRange) => openWorkspaceFile(c.var.services, c.var.actor, key, range);
    const { size, content } = await open();
    const read = async (range?: ByteRange) =>
      range && range.end - range.start + 1 < size ? (await open(range)).content : content;
    return sendFile(c, { path: key.uri, size, read }).finally(() => content.destroy());
  })
  .put('/projects/:projectId/workspace/file', async (c) => {
    const key = { ...workspaceQuery.parse(c.req.query()), projectId: c.req.param('projectId') };
    const replace = c.req.query('replace') !== undefined;
    await uploadToWorkspace(c.var.services, c.var.actor, { ...key, replace }, uploadOf(c));
    return c.body(null, 204);
  })
  // A run's own copy of an output. The name gives it its type.
  .get('/compose/run/:runId/outputs/:hash/:name', async (c) => {
    const { runId, hash, name } = c.req.param();
    const blob = await c.var.services.runs.getOutputBlob(c.var.actor, runId, hash);
    return sendFile(c, { path: name, ...blob, read: (range) => c.var.services.blobs.read(hash, range) });
  });
