import type { OutputRef } from '@/lib/runs/types';

/** Short text that came with a notebook stands in `$output:` itself, so that it needs no file. */
const START = 'data:text/plain;charset=utf-8,';

/** The kind of stored text that is a traceback. Its title is the error's name and message. */
export const ERROR_KIND = 'error';

/** Escapes no more than a URL must, so that the text can still be read in the Markdown. */
export function textUri(text: string): string {
  return (
    START + text.replace(/\p{Cs}/gu, '\uFFFD').replace(/[%#\p{Cc}\u2028\u2029]| $/gu, encodeURIComponent)
  );
}

export function storedText({ uri }: Pick<OutputRef, 'uri'>): string | undefined {
  if (!uri.startsWith(START)) return undefined;
  try {
    return decodeURIComponent(uri.slice(START.length));
  } catch {
    return uri.slice(START.length);
  }
}
