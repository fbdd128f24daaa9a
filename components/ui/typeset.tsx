import 'katex/dist/katex.min.css';
import katex from 'katex';
import { useLayoutEffect, useRef } from 'react';

/** KaTeX is large, so this file loads with the first formula. Its `trust` is off: TeX makes no links or images. */
export default function Typeset({ tex, displayMode }: { tex: string; displayMode: boolean }) {
  const place = useRef<HTMLSpanElement>(null);
  useLayoutEffect(() => {
    if (!place.current) return;
    const options = { displayMode, throwOnError: false, errorColor: 'var(--color-danger)', maxSize: 50 };
    katex.render(tex, place.current, { ...options, strict: 'ignore' });
  }, [tex, displayMode]);
  return <span ref={place} />;
}
