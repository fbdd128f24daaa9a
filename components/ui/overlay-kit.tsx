import { flip, offset, type Side, shift, useFloating } from '@floating-ui/react-dom';
import type { ComponentProps } from 'react';
import { createPortal } from 'react-dom';

export { DropdownMenu, Popover } from 'radix-ui';

const middleware = [offset(6), flip({ padding: 8 }), shift({ padding: 8 })];

/** A box at one side of an element. */
export function Beside({ anchor, side, ...box }: ComponentProps<'div'> & { anchor: Element; side: Side }) {
  const { refs, floatingStyles } = useFloating({
    placement: side,
    middleware,
    strategy: 'fixed',
    transform: false,
    elements: { reference: anchor },
  });
  return createPortal(<div ref={refs.setFloating} style={floatingStyles} {...box} />, document.body);
}
