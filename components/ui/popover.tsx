'use client';

import clsx from 'clsx';
import { Popover as Radix } from 'radix-ui';
import type { ComponentProps, ReactElement } from 'react';

interface PopoverProps extends ComponentProps<typeof Radix.Content> {
  trigger: ReactElement;
  /** The accessible name. */
  label: string;
  open?: boolean;
  onOpenChange?: (open: boolean) => void;
}

export function Popover({ trigger, label, open, onOpenChange, className, ...content }: PopoverProps) {
  return (
    <Radix.Root open={open} onOpenChange={onOpenChange}>
      <Radix.Trigger asChild>{trigger}</Radix.Trigger>
      <Radix.Portal>
        <Radix.Content
          aria-label={label}
          align="start"
          sideOffset={6}
          collisionPadding={8}
          className={clsx('floating max-w-[calc(100vw-1rem)] p-3', className)}
          {...content}
        />
      </Radix.Portal>
    </Radix.Root>
  );
}
