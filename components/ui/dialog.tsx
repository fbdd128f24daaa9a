'use client';

import clsx from 'clsx';
import { X } from 'lucide-react';
import { Dialog as Radix } from 'radix-ui';
import { type ReactNode, useState } from 'react';
import { IconButton } from './icon-button';

const widths = { sm: 'max-w-md', md: 'max-w-xl', lg: 'max-w-5xl' };

interface DialogProps {
  title: string;
  description?: ReactNode;
  size?: keyof typeof widths;
  /** No heading, close button or padding; the title is still read out. */
  bare?: boolean;
  onClose: () => void;
  children: ReactNode;
}

/** Open for as long as it is rendered, so that its code can load when it is first needed. */
export function Dialog({ title, description, size = 'sm', bare, onClose, children }: DialogProps) {
  const [opener] = useState(() => document.activeElement);
  return (
    <Radix.Root open onOpenChange={onClose}>
      <Radix.Portal>
        <Radix.Overlay className="fixed inset-0 z-50 flex animate-appear items-start justify-center overflow-y-auto bg-black/40 p-3 sm:pt-[10vh] dark:bg-black/60">
          <Radix.Content
            {...(description ? {} : { 'aria-describedby': undefined })}
            onCloseAutoFocus={() => {
              if (opener instanceof HTMLElement && document.activeElement === document.body)
                opener.focus({ preventScroll: true });
            }}
            className={clsx('floating relative w-full min-w-0', widths[size], !bare && 'p-5')}
          >
            <div className={bare ? 'sr-only' : 'mb-4 pr-8'}>
              <Radix.Title className="wrap-anywhere font-semibold text-base">{title}</Radix.Title>
              {description && (
                <Radix.Description className="mt-1 text-muted">{description}</Radix.Description>
              )}
            </div>
            {children}
            {!bare && (
              <IconButton icon={X} label="Close" className="absolute top-4 right-4" onClick={onClose} />
            )}
          </Radix.Content>
        </Radix.Overlay>
      </Radix.Portal>
    </Radix.Root>
  );
}

export function DialogActions({ children }: { children: ReactNode }) {
  return <div className="mt-5 flex justify-end gap-2">{children}</div>;
}
