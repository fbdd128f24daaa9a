import { Hono } from 'hono';
import { z } from 'zod';
import { Refusal } from '@/lib/errors';
import { report } from '@/server/runs/report';
import { givenParams, id } from '../fields';
import { jsonBody, type RestContext, type RestEnv, smallBody } from './base';

export const waitSeconds = z.number().min(0).max(3600).default(30);

const common = {
  projectId: id,
  waitSeconds,
  confirm: z.string().optional(),
  params: givenParams.optional(),
};

const composeBody = z.object({
  ...common,
  composePath: z.string().optional(),
  composeYaml: z.string().optional(),
  composeBasePath: z.string().optional(),
  sessionId: id.nullish().transform((given) => (given ? { id: given } : undefined)),
});

const blockBody = z.object({
  ...common,
  path: z.string(),
  block: z.int().min(1).optional(),
  until: z.boolean().optional(),
});

/** How long a cancel waits, so that its answer usually shows the end. */
export const CANCEL_SECONDS = 5;

async function answer(c: RestContext, runId: string, seconds: number): Promise<Response> {
  const { runs, blobs } = c.var.services;
  const run = await runs.waitFor(c.var.actor, { runId, projectId: c.req.query('projectId') }, seconds);
  return c.json(await report(blobs, run));
}

export const runs = new Hono<RestEnv>()
  .post('/compose/run', smallBody, async (c) => {
    const {
      composePath: path,
      composeYaml: yaml,
      composeBasePath: basePath,
      sessionId: conversation,
      waitSeconds,
      ...rest
    } = await jsonBody(c, composeBody);
    const manifest = path === undefined ? yaml !== undefined && { yaml } : yaml === undefined && { path };
    if (!manifest) throw new Refusal('bad_input', 'Send either composePath or composeYaml.');
    return answer(
      c,
      await c.var.services.runs.startCompose(c.var.actor, { ...rest, ...manifest, basePath, conversation }),
      waitSeconds,
    );
  })
  .post('/compose/block-run', smallBody, async (c) => {
    const { projectId, path, waitSeconds, ...rest } = await jsonBody(c, blockBody);
    return answer(
      c,
      await c.var.services.runs.startBlock(c.var.actor, { ...rest, document: { projectId, path } }),
      waitSeconds,
    );
  })
  .get('/compose/run/:runId', (c) => answer(c, c.req.param('runId'), 0))
  .post('/compose/run/:runId/cancel', async (c) => {
    const runId = c.req.param('runId');
    await c.var.services.runs.cancel(c.var.actor, { runId, projectId: c.req.query('projectId') });
    return answer(c, runId, CANCEL_SECONDS);
  });
