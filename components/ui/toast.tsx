'use client';

import { CircleAlert, X } from 'lucide-react';
import { useEffect, useState } from 'react';
import { createStore, useStore } from '@/components/live/store';
import { messageOf } from '@/lib/errors';
import { Spinner } from './spinner';

interface Shown {
  message: string;
  failed?: boolean;
  waiting?: boolean;
  action?: { label: string; run: () => void };
}

const shown = createStore<Shown[]>([]);

function replace(message: string, ...next: Shown[]): void {
  shown.set([...shown.get().filter((other) => other.message !== message), ...next].slice(-4));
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

function Toast({ toast }: { toast: Shown }) {
  const { message, failed, waiting, action } = toast;
  const [held, setHeld] = useState(false);
  useEffect(() => {
    if (held || toast.waiting) return;
    const timer = setTimeout(() => replace(toast.message), toast.failed || toast.action ? 10_000 : 4000);
    return () => clearTimeout(timer);
  }, [held, toast]);

  return (
    <li
      onPointerEnter={() => setHeld(true)}
      onPointerLeave={() => setHeld(false)}
      onFocus={() => setHeld(true)}
      onBlur={() => setHeld(false)}
      className="floating flex items-center gap-3 py-2.5 pr-2.5 pl-4"
    >
      {waiting && <Spinner />}
      {failed && <CircleAlert aria-hidden className="size-4 shrink-0 text-danger" />}
      <p className="wrap-anywhere flex-1">{message}</p>
      {action && (
        <button
          type="button"
          className="font-medium text-accent"
          onClick={() => {
            replace(message);
            action.run();
          }}
        >
          {action.label}
        </button>
      )}
      <button
        type="button"
        aria-label="Dismiss"
        onClick={() => replace(message)}
        className="rounded-md p-1 text-muted hover:bg-hover"
      >
        <X aria-hidden className="size-4" />
      </button>
    </li>
  );
}

export function Toaster() {
  return (
    <ol
      aria-label="Notifications"
      aria-live="polite"
      className="fixed right-3 bottom-3 z-70 flex w-96 max-w-[calc(100vw-1.5rem)] flex-col gap-2"
    >
      {useStore(shown).map((toast) => (
        <Toast key={toast.message} toast={toast} />
      ))}
    </ol>
  );
}
