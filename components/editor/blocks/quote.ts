import type { Node } from '@tiptap/pm/model';
import { ALERT_MARKER } from '@/lib/workpage/alert';
import { schemaNode } from './from-schema';

/** The kind of a GitHub alert, whose marker has the quote's first line to itself. */
function alertOf({ firstChild: first }: Node): string | undefined {
  if (first?.type.name !== 'paragraph' || first.firstChild?.marks.length) return undefined;
  const next = first.maybeChild(1);
  const endsLine =
    !next || next.type.name === 'hardBreak' || next.marks.some(({ type }) => type.name === 'lineWrap');
  return endsLine ? ALERT_MARKER.exec(first.firstChild?.text ?? '')?.[1]?.toLowerCase() : undefined;
}

/** A view and not a decoration, so that typing outside a quote costs nothing. */
export const Quote = schemaNode('blockquote').extend({
  addNodeView:
    () =>
    ({ node }) => {
      const dom = document.createElement('blockquote');
      function update(next: Node): boolean {
        if (next.type !== node.type) return false;
        const alert = alertOf(next);
        if (!alert) delete dom.dataset.alert;
        else if (alert !== dom.dataset.alert) dom.dataset.alert = alert;
        return true;
      }
      update(node);
      return { dom, contentDOM: dom, update };
    },
});
