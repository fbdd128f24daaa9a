'use client';

import { Slot } from 'radix-ui';
import { type ReactElement, type ReactNode, useEffect, useId, useState } from 'react';
import { useOverlayKit } from './overlays';

interface TooltipProps {
  label: ReactNode;
  shortcut?: string;
  side?: 'top' | 'right' | 'bottom' | 'left';
  children: ReactElement;
}

const DELAY_MS = 500;
/** Whoever goes on from one tooltip to the next within this time does not wait again. */
const GRACE_MS = 300;
let lastClosed = 0;

function noteClosing(): void {
  lastClosed = Date.now();
}

interface BubbleProps extends Omit<TooltipProps, 'children'> {
  id: string;
  anchor: Element;
  atOnce: boolean;
  onClose(): void;
}

function Bubble({ label, shortcut, side = 'bottom', atOnce, onClose, ...box }: BubbleProps) {
  const [due, setDue] = useState(() => atOnce || Date.now() - lastClosed < GRACE_MS);
  const kit = useOverlayKit(due);
  useEffect(() => {
    if (due) return noteClosing;
    const timer = setTimeout(setDue, DELAY_MS, true);
    return () => clearTimeout(timer);
  }, [due]);
  useEffect(() => {
    const listening = new AbortController();
    const options = { capture: true, signal: listening.signal };
    for (const type of ['keydown', 'pointerdown', 'wheel']) addEventListener(type, onClose, options);
    return () => listening.abort();
  }, [onClose]);
  if (!due || !kit) return null;
  return (
    <kit.Beside
      role="tooltip"
      side={side}
      className="pointer-events-none z-60 w-max max-w-72 animate-appear rounded-md bg-ink px-2 py-1 font-medium text-canvas text-xs"
      {...box}
    >
      {label}
      {shortcut && <span className="ml-2 opacity-75">{shortcut}</span>}
    </kit.Beside>
  );
}

export function Tooltip({ children, ...content }: TooltipProps) {
  const id = useId();
  const [asked, setAsked] = useState<{ anchor: Element; atOnce: boolean } | null>(null);
  const close = () => setAsked(null);
  return (
    <>
      <Slot.Root
        aria-describedby={asked ? id : undefined}
        onPointerEnter={({ currentTarget, pointerType, buttons }) =>
          pointerType !== 'touch' && buttons === 0 && setAsked({ anchor: currentTarget, atOnce: false })
        }
        // A menu or dialog hands focus back to its button when it closes, which is no request for a tooltip.
        onFocus={({ currentTarget, relatedTarget }) =>
          relatedTarget &&
          currentTarget.matches(':focus-visible') &&
          setAsked({ anchor: currentTarget, atOnce: true })
        }
        onPointerDown={close}
        onPointerLeave={close}
        onBlur={close}
      >
        {children}
      </Slot.Root>
      {asked && <Bubble id={id} {...asked} {...content} onClose={close} />}
    </>
  );
}
