'use client';

import clsx from 'clsx';
import { type Popover as Radix, Slot } from 'radix-ui';
import type { ComponentProps, ReactElement } from 'react';
import { type Openable, StandIn, useOverlay } from './overlays';

interface PopoverProps extends ComponentProps<typeof Radix.Content>, Openable {
  trigger: ReactElement;
  /** The accessible name. */
  label: string;
}

export function Popover({ trigger, label, open: given, onOpenChange, className, ...content }: PopoverProps) {
  const { open, setOpen, ready, boxId, buttonProps } = useOverlay({ open: given, onOpenChange });
  const Kit = ready?.kit.Popover;
  return (
    <>
      <Slot.Root {...buttonProps} aria-haspopup="dialog" onClick={() => setOpen(!open)}>
        {trigger}
      </Slot.Root>
      {Kit && (
        <Kit.Root open={open} onOpenChange={setOpen}>
          <Kit.Trigger asChild>
            <StandIn button={ready.button} />
          </Kit.Trigger>
          <Kit.Portal>
            <Kit.Content
              id={boxId}
              aria-label={label}
              align="start"
              sideOffset={6}
              collisionPadding={8}
              className={clsx('floating max-w-[calc(100vw-1rem)] p-3', className)}
              {...content}
            />
          </Kit.Portal>
        </Kit.Root>
      )}
    </>
  );
}
