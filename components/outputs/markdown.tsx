'use client';

import { lazy, memo, Suspense } from 'react';
import ReactMarkdown, { type Components, defaultUrlTransform } from 'react-markdown';
import { Highlighted } from '@/components/code/highlighted';
import { dialect } from '@/lib/workpage/dialect';
import './markdown.css';

const Typeset = lazy(() => import('@/components/ui/typeset'));

const INLINE_IMAGE = /^data:image\/(png|jpeg|gif|webp);/;

const components: Components = {
  a: ({ href, children }) =>
    href ? (
      <a href={href} target={href.startsWith('#') ? undefined : '_blank'} rel="noreferrer">
        {children}
      </a>
    ) : (
      children
    ),
  // Loading an image would tell its host who is reading, and whatever its address was made to carry.
  img: ({ src, alt }) =>
    typeof src === 'string' && INLINE_IMAGE.test(src) ? (
      <img src={src} alt={alt ?? ''} />
    ) : (
      <span className="text-muted">[Image{alt && `: ${alt}`}]</span>
    ),
  code({ className, children, node }) {
    const code = String(children ?? '');
    if (!className?.startsWith('language-math')) {
      return (
        <code>
          <Highlighted code={code} language={className?.replace('language-', '') ?? 'text'} />
        </code>
      );
    }
    // Notebooks set a formula in double dollars apart, even within a line.
    const { start, end } = node?.position ?? {};
    const isInline = (end?.offset ?? 0) - (start?.offset ?? 0) === code.length + 2;
    return (
      <span className="shown-math">
        <Suspense fallback={code}>
          <Typeset tex={code} displayMode={!isInline} />
        </Suspense>
      </span>
    );
  },
};

/** A remark plug-in. */
function readAsPage(this: { data(): object }): void {
  Object.assign(this.data(), {
    micromarkExtensions: dialect.extensions,
    fromMarkdownExtensions: dialect.mdastExtensions,
  });
}

function safeUrl(url: string, attribute: string): string {
  return attribute === 'src' ? url : defaultUrlTransform(url);
}

/** Markdown that nobody vouches for: its HTML shows as text, and it loads nothing. */
export const Markdown = memo(function Markdown({ text }: { text: string }) {
  return (
    <div className="shown-markdown">
      <ReactMarkdown remarkPlugins={[readAsPage]} components={components} urlTransform={safeUrl}>
        {text}
      </ReactMarkdown>
    </div>
  );
});
