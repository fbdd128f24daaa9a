'use client';

import { CircleAlert, X } from 'lucide-react';
import { Toast as Radix } from 'radix-ui';
import { useSyncExternalStore } from 'react';
import { messageOf } from '@/lib/errors';
import { Spinner } from './spinner';

interface Shown {
  message: string;
  failed?: boolean;
  waiting?: boolean;
  action?: { label: string; run: () => void };
}

let shown: Shown[] = [];
const listeners = new Set<() => void>();

function replace(message: string, ...next: Shown[]): void {
  shown = [...shown.filter((other) => other.message !== message), ...next].slice(-4);
  for (const listener of listeners) listener();
}

function subscribe(listener: () => void): () => void {
  listeners.add(listener);
  return () => listeners.delete(listener);
}

export function toast(message: string, action?: Shown['action']): void {
  replace(message, { message, action });
}

export function toastError(error: unknown): void {
  const message = messageOf(error);
  replace(message, { message, failed: true });
}

/** Shows the message for as long as the work takes. */
export function toastWhile<T>(message: string, work: Promise<T>): Promise<T> {
  replace(message, { message, waiting: true });
  return work.finally(() => replace(message));
}

export function Toaster() {
  const read = () => shown;
  return (
    <Radix.Provider>
      {useSyncExternalStore(subscribe, read, read).map(({ message, failed, waiting, action }) => (
        <Radix.Root
          key={message}
          duration={waiting ? Infinity : failed || action ? 10_000 : 4000}
          onOpenChange={() => replace(message)}
          className="floating flex items-center gap-3 py-2.5 pr-2.5 pl-4"
        >
          {waiting && <Spinner />}
          {failed && <CircleAlert aria-hidden className="size-4 shrink-0 text-danger" />}
          <Radix.Description className="wrap-anywhere flex-1">{message}</Radix.Description>
          {action && (
            <Radix.Action altText={action.label} onClick={action.run} className="font-medium text-accent">
              {action.label}
            </Radix.Action>
          )}
          <Radix.Close aria-label="Dismiss" className="rounded-md p-1 text-muted hover:bg-hover">
            <X aria-hidden className="size-4" />
          </Radix.Close>
        </Radix.Root>
      ))}
      <Radix.Viewport className="fixed right-3 bottom-3 z-70 flex w-96 max-w-[calc(100vw-1.5rem)] flex-col gap-2 outline-none" />
    </Radix.Provider>
  );
}
