import { type ReactNode, useEffect, useState } from 'react';
import { highlight, highlightNow } from './highlight';

interface Props {
  code: string;
  language: string;
  /** Leaves the code plain for now. */
  later?: boolean;
}

/** Code as plain text at once, and in colour when its language has loaded. */
export function Highlighted({ code, language, later }: Props): ReactNode {
  const [, setLoaded] = useState('');
  const tokens = later ? [] : highlightNow(code, language);
  const missing = tokens === null;
  useEffect(() => {
    // Without its grammar, as when offline, code just stays plain.
    if (missing)
      highlight('', language).then(
        () => setLoaded(language),
        () => {},
      );
  }, [missing, language]);

  const parts: ReactNode[] = [];
  let at = 0;
  for (const { from, to, className } of tokens ?? []) {
    parts.push(
      code.slice(at, from),
      <span key={parts.length} className={className}>
        {code.slice(from, to)}
      </span>,
    );
    at = to;
  }
  return [...parts, code.slice(at)];
}
