import { pipeline } from 'node:stream/promises';
import { RESPONSE_ALREADY_SENT } from '@hono/node-server/utils/response';
import contentDisposition from 'content-disposition';
import { Hono } from 'hono';
import { nameOf } from '@/lib/documents/paths';
import { tableFile, tableRequest } from '@/server/tables/sources';
import type { RestEnv } from './base';

export const tables = new Hono<RestEnv>().get('/tables/csv', async (c) => {
  const { search, column, descending, ...source } = c.req.query();
  const sort =
    column === undefined ? undefined : { column: Number(column), descending: descending === 'true' };
  const request = tableRequest.parse({ source, search, sort });
  const { services, actor } = c.var;
  const file = await tableFile(services, actor, request.source);
  const parts = services.tables.csv(file, { search: request.search, sort: request.sort });
  // A file that cannot be read is refused here, while there can still be an error status.
  const { value: first = '' } = await parts.next();
  c.env.outgoing.writeHead(200, {
    'content-type': 'text/csv; charset=utf-8',
    'content-disposition': contentDisposition(`${nameOf(file.name).replace(/\.\w+$/, '')}.csv`),
    'cache-control': 'private, no-store',
  });
  c.env.outgoing.write(first);
  // On a later failure `pipeline` cuts the connection, so that the download cannot pass for complete.
  await pipeline(parts, c.env.outgoing).catch(() => {});
  return RESPONSE_ALREADY_SENT;
});
