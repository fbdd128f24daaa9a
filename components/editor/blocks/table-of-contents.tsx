import { useEffect, useState } from 'react';
import { headingsOf } from '../links/headings';
import { schemaNode } from './from-schema';
import { reactView, type ViewProps } from './react-view';

/** It reads the whole page, so it waits for a pause in the typing. */
const PAUSE_MS = 300;

function ContentsView({ editor }: ViewProps) {
  const [headings, setHeadings] = useState(() => headingsOf(editor.state.doc));
  useEffect(() => {
    let timer: ReturnType<typeof setTimeout> | undefined;
    const refreshSoon = () => {
      clearTimeout(timer);
      timer = setTimeout(() => setHeadings(headingsOf(editor.state.doc)), PAUSE_MS);
    };
    editor.on('update', refreshSoon);
    return () => {
      clearTimeout(timer);
      editor.off('update', refreshSoon);
    };
  }, [editor]);

  const top = Math.min(...headings.map(({ level }) => level));
  return (
    <nav aria-label="Table of contents" className="flex flex-col border-l-2 pl-2 text-muted text-sm">
      {headings.map(({ anchor, level, text }) => (
        <a
          key={anchor}
          data-page-link
          href={`#${anchor}`}
          draggable={false}
          className="truncate rounded-md py-1 pr-2 hover:bg-hover hover:text-ink"
          style={{ paddingLeft: `${0.5 + (level - top) * 1.25}rem` }}
        >
          {text}
        </a>
      ))}
      {headings.length === 0 && <span className="px-2 py-1">The headings that you add are listed here.</span>}
    </nav>
  );
}

export const TableOfContents = schemaNode('tableOfContents').extend({
  addNodeView: () => reactView(ContentsView),
});
