'use client';

import { memo } from 'react';
import ReactMarkdown, { type Components, defaultUrlTransform } from 'react-markdown';
import remarkGfm from 'remark-gfm';
import { Highlighted } from '@/components/code/highlighted';
import './markdown.css';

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
  code: ({ className, children }) => (
    <code>
      <Highlighted code={String(children ?? '')} language={className?.replace('language-', '') ?? 'text'} />
    </code>
  ),
};

function safeUrl(url: string, attribute: string): string {
  return attribute === 'src' ? url : defaultUrlTransform(url);
}

/** Markdown that nobody vouches for: its HTML shows as text, and it loads nothing. */
export const Markdown = memo(function Markdown({ text }: { text: string }) {
  return (
    <div className="shown-markdown">
      <ReactMarkdown remarkPlugins={[remarkGfm]} components={components} urlTransform={safeUrl}>
        {text}
      </ReactMarkdown>
    </div>
  );
});
