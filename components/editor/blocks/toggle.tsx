import { NodeViewContent } from '@tiptap/react';
import clsx from 'clsx';
import { ChevronRight } from 'lucide-react';
import { useEffect, useRef, useState } from 'react';
import { flushSync } from 'react-dom';
import { REVEAL } from '../links/reveal';
import { schemaNode } from './from-schema';
import { HeadField } from './head-field';
import { reactView, type ViewProps } from './react-view';

/** Whether it is open is each reader's own affair, and no edit. */
function ToggleView(props: ViewProps) {
  const { editor, node, getPos, selectionInside } = props;
  const [isNew] = useState(
    () =>
      node.attrs.summary === '' && editor.isFocused && editor.state.selection.from === (getPos() ?? 0) + 2,
  );
  const [open, setOpen] = useState(isNew);
  // Nobody types into text that they cannot see.
  useEffect(() => {
    if (selectionInside && editor.isFocused) setOpen(true);
  }, [selectionInside, editor]);
  const box = useRef<HTMLDivElement>(null);
  useEffect(() => box.current?.addEventListener(REVEAL, () => flushSync(() => setOpen(true))), []);
  return (
    <div ref={box} className="flex gap-0.5">
      <div contentEditable={false} className="select-none">
        <button
          type="button"
          aria-label={node.attrs.summary || 'Toggle'}
          aria-expanded={open}
          className="flex h-[1.65rem] w-6 items-center justify-center rounded-md hover:bg-hover"
          onClick={() => setOpen(!open)}
        >
          <ChevronRight aria-hidden className={clsx('size-4 transition-transform', open && 'rotate-90')} />
        </button>
      </div>
      <div className="min-w-0 flex-1">
        <HeadField
          view={props}
          name="summary"
          label="Toggle summary"
          className="font-medium"
          autoFocus={isNew}
          onKeyDown={() => flushSync(() => setOpen(true))}
          onClick={() => editor.isEditable || setOpen(!open)}
        />
        <NodeViewContent className="page-nested mt-1.5" hidden={!open} />
      </div>
    </div>
  );
}

export const Toggle = schemaNode('toggle').extend({ addNodeView: () => reactView(ToggleView) });
