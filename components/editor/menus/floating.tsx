import { autoUpdate, flip, offset, type Placement, shift, useFloating } from '@floating-ui/react-dom';
import { type Editor, posToDOMRect } from '@tiptap/core';
import clsx from 'clsx';
import { type ComponentProps, useLayoutEffect } from 'react';
import { createPortal } from 'react-dom';

interface FloatingProps extends Omit<ComponentProps<'div'>, 'ref' | 'style'> {
  editor: Editor;
  from: number;
  to: number;
  placement: Placement;
}

/** The top padding keeps it off the app's top bar. */
const middleware = [offset(8), flip({ padding: { top: 52, bottom: 8 } }), shift({ padding: 8 })];

/** A box that follows a range of the page. */
export function Floating({ editor, from, to, placement, className, ...rest }: FloatingProps) {
  const { refs, floatingStyles } = useFloating({
    placement,
    middleware,
    strategy: 'fixed',
    whileElementsMounted: autoUpdate,
  });
  useLayoutEffect(() => {
    refs.setReference({
      contextElement: editor.view.dom,
      getBoundingClientRect: () => (editor.isDestroyed ? new DOMRect() : posToDOMRect(editor.view, from, to)),
    });
  }, [refs, editor, from, to]);
  return createPortal(
    <div ref={refs.setFloating} style={floatingStyles} className={clsx('floating', className)} {...rest} />,
    document.body,
  );
}
