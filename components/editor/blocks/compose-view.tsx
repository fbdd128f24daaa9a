import type { Editor, NodeViewRenderer } from '@tiptap/core';
import { ReactRenderer } from '@tiptap/react';
import type * as Y from 'yjs';
import { drawForFocus } from '@/components/code/focus';
import { watchNear } from '@/components/code/use-near';
import { ComposeBlock } from '@/components/compose/compose-block';
import { sketchBlock } from '@/components/compose/sketch';
import { soundBlockText } from '@/components/compose/use-block-text';
import { leaveCode, moveOn } from './compose-moves';

/** So many of a page's first nodes, prose included, are drawn at once. They fill any screen. */
const FIRST_NODES = 30;

/** A move builds a block's view anew, and must not turn it back into a sketch. */
const drawnBefore = new WeakSet<Y.Text>();

interface Props {
  editor: Editor;
  id: string;
  getPos(): number | undefined;
}

function ComposeView({ editor, id, getPos }: Props) {
  function at(act: (pos: number) => void): void {
    const pos = getPos();
    if (pos !== undefined) act(pos);
  }
  function becomeLine(pos: number): void {
    editor
      .chain()
      .insertContentAt({ from: pos, to: pos + 1 }, { type: 'paragraph' })
      .run();
    editor.view.focus();
  }
  return (
    <div data-controls className="whitespace-normal">
      <ComposeBlock
        id={id}
        onLeave={(direction) => at((pos) => leaveCode(editor, pos, direction))}
        onAdvance={() => at((pos) => moveOn(editor, pos))}
        onRemove={() => at(becomeLine)}
      />
    </div>
  );
}

/** A block is a sketch until it comes near the screen or gets the caret, so that a long page opens like a short one. */
export const composeView: NodeViewRenderer = ({ editor, node, getPos }) => {
  const { id } = node.attrs;
  const { live, board } = editor.storage.page;
  const text = soundBlockText(live().doc, id);
  const dom = document.createElement('div');
  let renderer: ReactRenderer | undefined;
  let stops: (() => void)[] | undefined = [];

  function draw(): void {
    if (!stops) return;
    for (const stop of stops) stop();
    stops = undefined;
    if (text) drawnBefore.add(text.script);
    renderer = new ReactRenderer(ComposeView, { editor, props: { editor, id, getPos } });
    dom.classList.remove('compose-sketch');
    dom.classList.add('node-compose');
    dom.style.height = '';
    dom.replaceChildren(renderer.element);
  }

  const isFar = editor.view.state.doc.resolve(getPos() ?? 0).index(0) >= FIRST_NODES;
  if (text && isFar && !drawnBefore.has(text.script)) {
    dom.className = 'compose-sketch';
    stops = [sketchBlock(dom, text, board.block(id)), watchNear(dom, draw), drawForFocus(id, draw)];
  } else draw();

  return {
    dom,
    update: (next) => next.sameMarkup(node),
    stopEvent: ({ target }) => target instanceof Element && target.closest('[data-controls]') !== null,
    ignoreMutation: () => true,
    destroy() {
      for (const stop of stops ?? []) stop();
      stops = undefined;
      renderer?.destroy();
    },
  };
};
