import { createHash } from 'node:crypto';

/** For a view of ours. Besides our files, only the inline scripts that the build put into `html` may run. */
export function viewPolicy(html: string): string {
  const inline = [...html.matchAll(/<script[^>]*>(.*?)<\/script>/gs)].flatMap(([, code]) =>
    code ? `'sha256-${createHash('sha256').update(code).digest('base64')}'` : [],
  );
  return [
    "default-src 'self'",
    `script-src 'self' ${[...new Set(inline)].join(' ')}`,
    "style-src 'self' 'unsafe-inline'",
    // A page may show an image from the web.
    "img-src 'self' data: blob: https:",
    "font-src 'self' data:",
    // A PDF is shown from a blob.
    "frame-src 'self' blob:",
    'object-src blob:',
    "base-uri 'none'",
    "form-action 'self'",
    "frame-ancestors 'none'",
  ].join('; ');
}

/** For the frame that shows HTML and SVG outputs: scripts run, with no origin and no network. */
export const FRAME_POLICY = [
  'sandbox allow-scripts',
  "default-src 'none'",
  "script-src 'unsafe-inline' 'unsafe-eval' data: blob:",
  "style-src 'unsafe-inline' data:",
  'img-src data: blob:',
  'font-src data:',
  'media-src data: blob:',
  "form-action 'none'",
  "frame-ancestors 'self'",
].join('; ');
