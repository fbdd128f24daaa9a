import { existsSync, readdirSync, readFileSync } from 'node:fs';
import type { IncomingMessage, RequestListener } from 'node:http';
import { join } from 'node:path';
import sirv from 'sirv';
import { Refusal } from '@/lib/errors';
import { packagePath } from '@/server/package-root';
import { viewPolicy } from './policy';

/** These stand for every address below them. next.config.mjs says the same for development. */
const NESTING_VIEW = /^\/(p|invite|settings)(?=\/|$)/;

/** Next's router asks for a view's data under the address that it is going to, with an ending of its own. */
function fileFor({ url = '/' }: IncomingMessage): string {
  const [path = '', query = ''] = url.split('?');
  const isData = new URLSearchParams(query).has('_rsc');
  const view = NESTING_VIEW.exec(isData ? path.replace(/\.txt$/, '') : path)?.[0];
  if (!view) return path;
  return isData ? view + (/\/__next\.[^/]+$/.exec(path)?.[0] ?? '.txt') : view;
}

/** Serves what `next build` exported. */
export function serveBuilt(): RequestListener {
  const root = packagePath('out');
  if (!existsSync(root))
    throw new Refusal('conflict', 'The web interface is not built. Run `npm run setup`.');
  const views = readdirSync(root).filter((name) => name.endsWith('.html') && name !== 'frame.html');
  // One policy for all, since the router can go from any view to any other without loading a page.
  const policy = viewPolicy(views.map((name) => readFileSync(join(root, name), 'utf8')).join(''));
  const notFound = readFileSync(join(root, '404.html'));
  const files = sirv(root, { etag: true, gzip: true, extensions: ['html'] });

  return (request, response) => {
    request.url = fileFor(request);
    const isAsset = request.url.startsWith('/_next/static/');
    response.setHeader('cache-control', isAsset ? 'public, max-age=31536000, immutable' : 'no-cache');
    if (!isAsset && !response.hasHeader('content-security-policy'))
      response.setHeader('content-security-policy', policy);
    files(request, response, () => {
      response
        .writeHead(404, { 'content-type': 'text/html; charset=utf-8', 'cache-control': 'no-cache' })
        .end(notFound);
    });
  };
}
