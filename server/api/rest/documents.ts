import { Hono } from 'hono';
import { Refusal } from '@/lib/errors';
import { limits } from '@/lib/limits';
import { createDocuments } from '@/server/documents/create';
import { openDocument, readDocument, streamOf } from '@/server/documents/read';
import { trash } from '@/server/documents/trash';
import { type Expected, putDocument } from '@/server/documents/write';
import type { RestContext, RestEnv } from './base';
import { sendFile } from './send-file';

function expectedBy(c: RestContext): Expected {
  const header = c.req.header('if-match')?.trim();
  if (!header) return 'none';
  // A compressing proxy makes our tags weak, which says nothing against the content.
  return header === '*' ? 'any' : header.split(',').map((tag) => tag.replace(/^\s*(W\/)?"?|"?\s*$/g, ''));
}

export function uploadOf(c: RestContext): AsyncIterable<Uint8Array> {
  if (Number(c.req.header('content-length')) > limits.uploadBytes) {
    throw new Refusal('too_large', `A file may have at most ${limits.uploadBytes / 2 ** 30} GB.`);
  }
  return c.env.incoming.iterator({ destroyOnReturn: false });
}

const DOCUMENT = '/projects/:projectId/documents/:path{.+}';

export const documents = new Hono<RestEnv>()
  .get(DOCUMENT, async (c) => {
    const document = await readDocument(c.var.services, c.var.actor, c.req.param());
    return sendFile(c, { ...document, read: (range) => streamOf(c.var.services.blobs, document, range) });
  })
  .put(DOCUMENT, async (c) => {
    const { created, hash } = await putDocument(
      c.var.services,
      c.var.actor,
      c.req.param(),
      uploadOf(c),
      expectedBy(c),
    );
    return c.json({ path: c.req.param('path'), etag: `"${hash}"` }, created ? 201 : 200, {
      etag: `"${hash}"`,
    });
  })
  // Like PUT, but a path that is taken gets a number.
  .post(DOCUMENT, async (c) => {
    const { projectId, path } = c.req.param();
    const files = [{ path, content: uploadOf(c) }];
    const [entry] = await createDocuments(c.var.services, c.var.actor, projectId, files, { rename: true });
    return c.json(entry, 201);
  })
  .delete(DOCUMENT, async (c) => {
    const document = await openDocument(c.var.services, c.var.actor, c.req.param(), 'write');
    const expected = expectedBy(c);
    await trash(c.var.services, c.var.actor, document, Array.isArray(expected) ? expected : undefined);
    return c.body(null, 204);
  });
