import type { Editor } from '@tiptap/core';
import type { EditorView } from '@tiptap/pm/view';
import { GripVertical, Plus } from 'lucide-react';
import { startTransition, useEffect, useState } from 'react';
import { useStore } from '@/components/live/store';
import { IconButton } from '@/components/ui/icon-button';
import { Menu } from '@/components/ui/menu';
import { type Block, blockAt, currentBlock, isListItem, selectBlock, startLineAt } from '../block-actions';
import { BlockMenuItems } from './block-menu-items';
import { childLevelWith, dragCurrentBlock } from './drag-block';
import { backToPage } from './turn-into-items';

/** The innermost list item that is level with `y`, or else the top-level block. */
function blockLevelWith(view: EditorView, y: number, inside = 0): Block | null {
  const { pos } = childLevelWith(view, inside, y);
  const node = view.state.doc.nodeAt(pos);
  if (!node) return null;
  const goesDeeper = node.firstChild && (isListItem(node) || isListItem(node.firstChild));
  return (goesDeeper && blockLevelWith(view, y, pos + 1)) || blockAt(view.state.doc, pos);
}

interface Spot {
  top: number;
  left: number;
  /** The block is found again from its element on a press, since positions shift as others type. */
  element: HTMLElement;
}

function spotBeside(view: EditorView, { node, pos }: Block): Spot {
  const element = view.nodeDOM(pos) as HTMLElement;
  const page = view.dom.getBoundingClientRect();
  const box = element.getBoundingClientRect();
  const lineHeight = node.isAtom ? 32 : Number.parseFloat(getComputedStyle(element).lineHeight);
  const left = isListItem(node) ? (element.parentElement ?? element).getBoundingClientRect().left : box.left;
  return { element, top: box.top - page.top + lineHeight / 2 - 12, left: left - page.left };
}

/** One handle, which goes to the block under the pointer. */
export function BlockHandle({ editor }: { editor: Editor }) {
  const { view } = editor;
  const { question } = editor.storage.page;
  const menuOpen = useStore(question)?.about === 'block';
  const [hovered, setHovered] = useState<Spot | null>(null);

  useEffect(() => {
    const listening = new AbortController();
    const { signal } = listening;
    const follow = (event: MouseEvent) => {
      if (event.buttons !== 0 || editor.isDestroyed) return;
      const block = blockLevelWith(view, event.clientY);
      const spot = block && spotBeside(view, block);
      setHovered((shown) => (shown?.element === spot?.element && shown?.top === spot?.top ? shown : spot));
    };
    const area = view.dom.closest<HTMLElement>('.page-body');
    area?.addEventListener('mousemove', follow, { signal });
    area?.addEventListener('mouseleave', () => setHovered(null), { signal });
    view.dom.addEventListener('keydown', () => startTransition(() => setHovered(null)), { signal });
    return () => listening.abort();
  }, [editor, view]);

  const current = menuOpen ? currentBlock(editor) : null;
  const spot = current ? spotBeside(view, current) : hovered;
  if (!spot) return null;

  const findBlock = () => blockLevelWith(view, spot.element.getBoundingClientRect().top + 1);

  function addBelow(): void {
    const block = findBlock();
    if (!block) return;
    startLineAt(editor, block.pos + block.node.nodeSize);
    editor.commands.insertContent('/');
  }

  function press(event: React.PointerEvent): void {
    // Keeps the menu from opening before we know that this is no drag.
    event.preventDefault();
    const block = findBlock();
    question.set(null);
    if (menuOpen || !block) return;
    if (currentBlock(editor)?.pos !== block.pos) view.dispatch(selectBlock(editor.state.tr, block));
    dragCurrentBlock(editor, event.nativeEvent, () => question.set({ about: 'block' }));
  }

  return (
    <div className="absolute z-10 flex -translate-x-full sm:pr-1" style={{ top: spot.top, left: spot.left }}>
      <IconButton
        icon={Plus}
        size="sm"
        label="Add a block below"
        className="max-md:hidden"
        onClick={addBelow}
      />
      <Menu
        open={menuOpen}
        onOpenChange={(open) => question.set(open ? { about: 'block' } : null)}
        onCloseAutoFocus={backToPage(editor)}
        trigger={
          <IconButton
            icon={GripVertical}
            size="sm"
            label="Drag, or click for the block menu"
            className="!w-5 !cursor-grab touch-none"
            onPointerDown={press}
          />
        }
      >
        <BlockMenuItems editor={editor} />
      </Menu>
    </div>
  );
}
