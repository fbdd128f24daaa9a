import { type Editor, InputRule } from '@tiptap/core';
import { NodeSelection } from '@tiptap/pm/state';
import clsx from 'clsx';
import { lazy, Suspense } from 'react';
import { schemaNode } from './from-schema';
import { reactView, type ViewProps } from './react-view';

const Typeset = lazy(() => import('@/components/ui/typeset'));

function MathView({ node }: ViewProps) {
  const tex: string = node.attrs.latex;
  const plain = <span className="font-mono text-muted text-sm">{tex || 'New formula'}</span>;
  return (
    <span
      className={clsx('rounded', node.isBlock && 'block overflow-x-auto overflow-y-hidden py-1 text-center')}
    >
      <Suspense fallback={plain}>{tex ? <Typeset tex={tex} displayMode={node.isBlock} /> : plain}</Suspense>
    </span>
  );
}

/** Makes a formula of the selected text, or an empty one, and opens it. */
export function insertInlineMath({ state, view, storage }: Editor): void {
  const { from, to } = state.selection;
  const latex = state.doc.textBetween(from, to, ' ');
  const tr = state.tr.replaceSelectionWith(state.schema.node('inlineMath', { latex }), false);
  view.dispatch(tr.setSelection(NodeSelection.create(tr.doc, from)));
  storage.page.question.set({ about: 'fields' });
}

export const InlineMath = schemaNode('inlineMath').extend({
  addNodeView: () => reactView(MathView),
  addInputRules() {
    const { type } = this;
    return [
      new InputRule({
        // Neither "$5 and $" nor "$5-$" is a formula, and nor is a shell's "$HOME/$".
        find: /(?<=^|[\s(])\$((?![\s$])[^$`]*[^\s$`,:/(–-]|[^\s$`])\$$/,
        handler({ state, range, match }) {
          state.tr.replaceWith(range.from, range.to, type.create({ latex: match[1] }));
        },
      }),
    ];
  },
});

export const BlockMath = schemaNode('blockMath').extend({
  addNodeView: () => reactView(MathView),
  addInputRules() {
    const { type, editor } = this;
    return [
      new InputRule({
        find: /^\$\$\s$/,
        handler({ state: { tr }, range }) {
          const $from = tr.doc.resolve(range.from);
          const fits = $from.node(-1).canReplaceWith($from.index(-1), $from.indexAfter(-1), type);
          if (!fits || range.to < $from.end()) return null;
          tr.replaceWith($from.before(), $from.after(), type.create());
          tr.setSelection(NodeSelection.create(tr.doc, $from.before()));
          editor.storage.page.question.set({ about: 'fields' });
        },
      }),
    ];
  },
});
