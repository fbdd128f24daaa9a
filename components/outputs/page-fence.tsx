import type { ReactNode } from 'react';
import { Highlighted } from '@/components/code/highlighted';
import { isComposeFence } from '@/lib/manifest/script-kinds';
import { cardOf, codeOf } from '@/lib/workpage/shown-fences';

interface Props {
  language: string;
  body: string;
  /** Shows the Markdown inside a callout or a toggle. */
  inner(markdown: string): ReactNode;
  /** What stands for a fence that cannot be read. */
  children: ReactNode;
}

function Block({ fence, body }: { fence: string; body: string }) {
  const { title, description, hidden, language, code } = codeOf({ fence, body });
  return (
    <>
      {title && <h4>{title}</h4>}
      {description && <p className="text-muted">{description}</p>}
      {!hidden && (
        <pre>
          <code>
            <Highlighted code={code} language={language} />
          </code>
        </pre>
      )}
    </>
  );
}

/** One of a page's special blocks, outside the editor. */
export default function PageFence({ language, body, inner, children }: Props) {
  if (isComposeFence(language)) return <Block fence={language} body={body} />;
  if (language === 'vance-toc') return null;
  const card = cardOf(language, body);
  if (!card) return children;
  const { title, summary, description, severity = 'info', uri, href = '' } = card;
  const cards: Record<string, ReactNode> = {
    'vance-callout': (
      <div role="note" data-severity={severity}>
        <strong>{title}</strong>
        {inner(card.body ?? '')}
      </div>
    ),
    'vance-toggle': (
      <details>
        <summary>{summary}</summary>
        {inner(card.body ?? '')}
      </details>
    ),
    'vance-link': (
      <div role="note">
        <a href={/^https?:/i.test(href) ? href : undefined} target="_blank" rel="noreferrer">
          {title || href}
        </a>
        <p className="text-muted">{description}</p>
      </div>
    ),
    'vance-embed': <p className="text-muted">[Embedded: {uri}]</p>,
  };
  return cards[language] ?? children;
}
