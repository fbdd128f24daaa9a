'use client';

import { type ComponentProps, lazy, memo, Suspense, useState } from 'react';
import ReactMarkdown, { type Components, defaultUrlTransform, type ExtraProps } from 'react-markdown';
import { Highlighted } from '@/components/code/highlighted';
import { dialect } from '@/lib/workpage/dialect';
import './markdown.css';

const Typeset = lazy(() => import('@/components/ui/typeset'));

const PageFence = lazy(() => import('./page-fence'));

const INLINE_IMAGE = /^data:image\/(png|jpeg|gif|webp);/;

function Picture({ url, alt }: { url: string; alt: string }) {
  const [broken, setBroken] = useState('');
  if (!url || url === broken) return <span className="text-muted">[Image{alt && `: ${alt}`}]</span>;
  return <img src={url} alt={alt} onError={() => setBroken(url)} />;
}

function Fence({ node, children, picture }: ComponentProps<'pre'> & ExtraProps & Pick<Props, 'picture'>) {
  const plain = <pre>{children}</pre>;
  const [code] = node?.children ?? [];
  if (code?.type !== 'element') return plain;
  const language = /^language-(vance-.+)/.exec(String(code.properties.className))?.[1];
  if (!language) return plain;
  const body = code.children.map((text) => (text.type === 'text' ? text.value : '')).join('');
  return (
    <Suspense>
      <PageFence
        language={language}
        body={body}
        inner={(text) => <Markdown text={text} picture={picture} isPage />}
      >
        {plain}
      </PageFence>
    </Suspense>
  );
}

const components: Components = {
  a: ({ href, children }) =>
    href ? (
      <a href={href} target={href.startsWith('#') ? undefined : '_blank'} rel="noreferrer">
        {children}
      </a>
    ) : (
      children
    ),
  img: ({ src, alt }) => <Picture url={typeof src === 'string' ? src : ''} alt={alt ?? ''} />,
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

interface Props {
  text: string;
  /** Elsewhere, as in a model's answer, a page's special fence is there to be read as it is. */
  isPage?: boolean;
  /** Where on this server the picture at an address is, if it may be shown. */
  picture?: (address: string) => string | undefined;
}

/** Markdown that nobody vouches for: its HTML shows as text, and it loads only what `picture` gives. */
export const Markdown = memo(function Markdown({ text, picture, isPage }: Props) {
  function safeUrl(url: string, attribute: string): string | undefined {
    if (attribute !== 'src') return defaultUrlTransform(url);
    // Loading any other image would tell its host who is reading, and whatever its address was made to carry.
    return INLINE_IMAGE.test(url) ? url : picture?.(url);
  }
  return (
    <div className="shown-markdown">
      <ReactMarkdown
        remarkPlugins={[readAsPage]}
        components={
          isPage ? { ...components, pre: (props) => <Fence {...props} picture={picture} /> } : components
        }
        urlTransform={safeUrl}
      >
        {text}
      </ReactMarkdown>
    </div>
  );
});
