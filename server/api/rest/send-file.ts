import type { Readable } from 'node:stream';
import { pipeline } from 'node:stream/promises';
import { RESPONSE_ALREADY_SENT } from '@hono/node-server/utils/response';
import contentDisposition from 'content-disposition';
import parseRange from 'range-parser';
import { nameOf } from '@/lib/documents/paths';
import { mimeOf } from '@/server/documents/content';
import type { RestContext } from './base';

export interface ServedFile {
  path: string;
  size: number;
  /** Only for content that is known by its hash. */
  hash?: string;
  read(range?: { start: number; end: number }): Readable | Promise<Readable>;
}

/** Anybody's file may be HTML or SVG. Opened by its address, it gets no origin, no script and no network. */
const INERT = "sandbox; default-src 'none'; style-src 'unsafe-inline'; img-src data:; media-src 'self'";

function contentType(path: string): string {
  const type = mimeOf(path);
  // Never a type that a <script> of our own origin would run.
  if (/(java|ecma)script|^application\/(node|wasm)$/.test(type)) return 'text/plain; charset=utf-8';
  return type.startsWith('text/') ? `${type}; charset=utf-8` : type;
}

/** Sends somebody's file, with ranges. `?download` saves it instead of showing it. */
export async function sendFile(c: RestContext, { path, size, hash, read }: ServedFile): Promise<Response> {
  const { outgoing } = c.env;
  const type = contentType(path);
  const etag = hash && `"${hash}"`;
  const disposition = c.req.query('download') === undefined ? 'inline' : 'attachment';
  const headers = {
    'content-type': type,
    'content-disposition': contentDisposition(nameOf(path), { type: disposition }),
    // Browsers refuse to show a PDF in a sandbox. Their viewer runs nothing in our origin.
    'content-security-policy': type === 'application/pdf' ? "frame-ancestors 'self'" : INERT,
    'cache-control': 'private, no-cache',
    'accept-ranges': 'bytes',
    ...(etag && { etag }),
  };
  if (etag && c.req.header('if-none-match') === etag) return c.body(null, 304, headers);
  if (c.req.method === 'HEAD' || size === 0)
    return c.body(null, 200, { ...headers, 'content-length': `${size}` });

  const ranges = parseRange(size, c.req.header('range') ?? '');
  if (ranges === -1) return c.body(null, 416, { 'content-range': `bytes */${size}` });
  const range = Array.isArray(ranges) && ranges.length === 1 ? ranges[0] : undefined;
  const { start, end } = range ?? { start: 0, end: size - 1 };
  const content = await read({ start, end });
  outgoing.writeHead(range ? 206 : 200, {
    ...headers,
    'content-length': end - start + 1,
    ...(range && { 'content-range': `bytes ${start}-${end}/${size}` }),
  });
  // A reader who goes away is no fault, and `pipeline` has cut the connection if the fault was ours.
  await pipeline(content, outgoing).catch(() => {});
  return RESPONSE_ALREADY_SENT;
}
