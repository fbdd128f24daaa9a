import type { HttpBindings } from '@hono/node-server';
import type { Context, MiddlewareHandler } from 'hono';
import { bodyLimit } from 'hono/body-limit';
import type { z } from 'zod';
import { Refusal } from '@/lib/errors';
import { limits } from '@/lib/limits';
import type { Actor } from '@/server/access/actor';
import type { Services } from '@/server/services';

export interface RestEnv {
  Bindings: HttpBindings;
  Variables: { services: Services; actor: Actor };
}

export type RestContext = Context<RestEnv>;

const limitBody = bodyLimit({
  maxSize: limits.requestBytes,
  onError() {
    throw new Refusal('too_large', `A request may have at most ${limits.requestBytes / 2 ** 20} MB.`);
  },
});

/** Goes before every handler that reads its whole body into memory. A declared length needs no counting. */
export const smallBody: MiddlewareHandler<RestEnv> = (c, next) =>
  Number(c.env.incoming.headers['content-length']) <= limits.requestBytes ? next() : limitBody(c, next);

export async function jsonBody<Schema extends z.ZodType>(
  c: RestContext,
  schema: Schema,
): Promise<z.infer<Schema>> {
  const body: unknown = await c.req.json().catch((error: unknown) => {
    throw error instanceof SyntaxError
      ? new Refusal('bad_input', `The body is not JSON: ${error.message}`)
      : error;
  });
  return schema.parse(body);
}
