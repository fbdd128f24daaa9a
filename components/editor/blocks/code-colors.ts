import { getChangedRanges } from '@tiptap/core';
import type { Node } from '@tiptap/pm/model';
import { Plugin, PluginKey, type Transaction } from '@tiptap/pm/state';
import { Decoration, DecorationSet, type EditorView } from '@tiptap/pm/view';
import { highlight } from '@/components/code/highlight';

interface Colors {
  shown: DecorationSet;
  /** The positions of the code blocks that changed since they were coloured. */
  stale: number[];
}

const key = new PluginKey<Colors>('codeColors');
const isCode = (node: Node | null): node is Node => node?.type.name === 'codeBlock';

function changedCodeBlocks(tr: Transaction): number[] {
  const found: number[] = [];
  for (const { newRange } of getChangedRanges(tr)) {
    tr.doc.nodesBetween(newRange.from, Math.min(newRange.to, tr.doc.content.size), (node, pos) => {
      if (isCode(node)) found.push(pos);
      return !node.isTextblock;
    });
  }
  return found;
}

async function recolor(view: EditorView, { stale }: Colors): Promise<void> {
  const { doc } = view.state;
  const blocks = await Promise.all(
    stale.map(async (pos) => {
      const node = doc.nodeAt(pos);
      if (!isCode(node)) return [];
      const tokens = await highlight(node.textContent, node.attrs.language ?? '');
      return [{ start: pos + 1, end: pos + node.nodeSize - 1, tokens }];
    }),
  );
  // A newer edit has started a round of its own.
  if (view.isDestroyed || view.state.doc !== doc) return;
  let shown = key.getState(view.state)?.shown ?? DecorationSet.empty;
  for (const { start, end } of blocks.flat()) shown = shown.remove(shown.find(start, end));
  const colors = blocks
    .flat()
    .flatMap(({ start, tokens }) =>
      tokens.map(({ from, to, className }) =>
        Decoration.inline(start + from, start + to, { class: className }),
      ),
    );
  view.dispatch(view.state.tr.setMeta(key, { shown: shown.add(doc, colors), stale: [] }));
}

/** Colours only the code blocks that an edit touched. */
export function codeColors(): Plugin<Colors> {
  return new Plugin<Colors>({
    key,
    state: {
      init: () => ({ shown: DecorationSet.empty, stale: [] }),
      apply(tr, colors) {
        if (!tr.docChanged) return tr.getMeta(key) ?? colors;
        const stale = new Set([...colors.stale.map((pos) => tr.mapping.map(pos)), ...changedCodeBlocks(tr)]);
        return { shown: colors.shown.map(tr.mapping, tr.doc), stale: [...stale] };
      },
    },
    props: { decorations: (state) => key.getState(state)?.shown },
    view: () => ({
      update(view, before) {
        const colors = key.getState(view.state);
        if (colors?.stale.length && view.state.doc !== before.doc) void recolor(view, colors);
      },
    }),
  });
}
