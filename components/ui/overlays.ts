import { type Ref, useId, useImperativeHandle, useState } from 'react';
import { onDemand } from '@/components/live/on-demand';

/** The libraries behind menus, popovers and tooltips. */
export const useOverlayKit = onDemand(() => import('./overlay-kit'));

export interface Openable {
  open?: boolean;
  onOpenChange?: (open: boolean) => void;
}

/**
 * A button and what it opens. Until the first opening there is only the button, since a view has dozens of them.
 * From then on the overlay stays mounted, so that it can hand the focus back when it closes.
 */
export function useOverlay({ open: given, onOpenChange }: Openable) {
  const id = useId();
  const [button, setButton] = useState<HTMLElement | null>(null);
  const [own, setOwn] = useState(false);
  const [used, setUsed] = useState(false);
  const open = given ?? own;
  if (open && !used) setUsed(true);
  const kit = useOverlayKit(open);
  return {
    open,
    setOpen(next: boolean) {
      if (next === open) return;
      setOwn(next);
      onOpenChange?.(next);
    },
    ready: used && kit && button ? { kit, button } : null,
    boxId: `${id}box`,
    buttonProps: {
      id,
      ref: setButton,
      'aria-expanded': open,
      'aria-controls': open ? `${id}box` : undefined,
    },
  };
}

/** Stands in Radix's place for a trigger, and hands it a button that is drawn elsewhere. */
export function StandIn({ button, ref }: { button: HTMLElement; ref?: Ref<HTMLElement> }) {
  useImperativeHandle(ref, () => button, [button]);
  return null;
}
