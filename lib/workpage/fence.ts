import type { ComposeFence } from '@/lib/live/layout';
import { lineEndOf, toLf, withLineEnd } from '@/lib/live/line-ends';
import { isComposeFence } from '@/lib/manifest/script-kinds';

const OPENING = /^( {0,3})(`{3,}|~{3,})[ \t]*(vance-compose[\w-]*)(?:[ \t][^\r\n]*)?(?:\r\n?|\n|$)/;

/** Reads a top-level block's source as a compose fence. The body has LF line ends, and its managed block. */
export function readFence(source: string): { fence: ComposeFence; body: string } | undefined {
  const [opening, indent = '', marker = '', fence = ''] = OPENING.exec(source) ?? [];
  if (!opening || !isComposeFence(fence)) return undefined;
  const rest = toLf(source.slice(opening.length));
  const lastLine = rest.lastIndexOf('\n') + 1;
  const isClosed = new RegExp(`^ {0,3}${marker}+[ \\t]*$`).test(rest.slice(lastLine));
  const body = isClosed || lastLine === rest.length ? rest.slice(0, lastLine) : `${rest}\n`;
  return { fence, body: indent ? body.replace(new RegExp(`^ {1,${indent.length}}`, 'gm'), '') : body };
}

/** A fence that nothing in its body can close. It keeps the look of `previous`, the same block's last source. */
export function writeFence(
  fence: ComposeFence,
  body: string,
  previous = '',
  lineEnd = lineEndOf(previous),
): string {
  const [opening = '', indent = '', oldMarker = '```', oldFence = ''] = OPENING.exec(previous) ?? [];
  const sign = oldMarker.charAt(0);
  const runs = body.match(new RegExp(`^[ \\t]*${sign}{3,}`, 'gm')) ?? [];
  const marker = sign.repeat(
    runs.reduce((most, run) => Math.max(most, run.trim().length + 1), oldMarker.length),
  );
  const info =
    oldFence === fence ? opening.slice(indent.length + oldMarker.length).replace(/[\r\n]+$/, '') : fence;
  const text = `${marker}${info}\n${body}${marker}`;
  return withLineEnd(indent ? text.replace(/^(?=.)/gm, indent) : text, lineEnd);
}
