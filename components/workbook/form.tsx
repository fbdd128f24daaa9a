'use client';

import { type ReactNode, useState } from 'react';
import { Button } from '@/components/ui/button';
import { Notice } from '@/components/ui/notice';
import { messageOf } from '@/lib/errors';

/** Gives the text of a form's field by its name. */
export type Fields = (name: string) => string;

interface FormProps {
  onSubmit(field: Fields): Promise<unknown>;
  /** The label of its button. */
  submit: string;
  /** In a dialog: adds Cancel, and puts the buttons at the right. */
  onCancel?: () => void;
  layout?: 'stack' | 'wide' | 'row';
  danger?: boolean;
  /** Empties the fields after a success. */
  resets?: boolean;
  children?: ReactNode;
}

/** Shows that it is at work, and on a failure says why and keeps what was typed. */
export function Form({ onSubmit, submit, onCancel, layout = 'stack', danger, resets, children }: FormProps) {
  const [busy, setBusy] = useState(false);
  const [error, setError] = useState<string | null>(null);

  async function send(form: HTMLFormElement): Promise<void> {
    const data = new FormData(form);
    setBusy(true);
    setError(null);
    try {
      await onSubmit((name) => String(data.get(name) ?? ''));
      if (resets) form.reset();
    } catch (failure) {
      setError(messageOf(failure));
    }
    setBusy(false);
  }

  const button = (
    <Button
      type="submit"
      variant={danger ? 'danger' : 'primary'}
      size={layout === 'wide' ? 'lg' : 'md'}
      busy={busy}
    >
      {submit}
    </Button>
  );
  const problem = error && <Notice tone="danger">{error}</Notice>;
  return (
    <form
      method="post"
      className="flex flex-col gap-4"
      onSubmit={(event) => {
        event.preventDefault();
        void send(event.currentTarget);
      }}
    >
      {layout === 'row' ? (
        <div className="flex flex-wrap items-end gap-2">
          {children}
          {button}
        </div>
      ) : (
        children
      )}
      {problem}
      {layout === 'wide' && button}
      {layout === 'stack' && (
        <div className={onCancel ? 'mt-1 flex justify-end gap-2' : undefined}>
          {onCancel && <Button onClick={onCancel}>Cancel</Button>}
          {button}
        </div>
      )}
    </form>
  );
}
