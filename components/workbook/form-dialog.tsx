'use client';

import type { ComponentProps } from 'react';
import { Dialog } from '@/components/ui/dialog';
import { closeDialog } from './dialogs';
import { Form } from './form';

type FormDialogProps = Pick<ComponentProps<typeof Dialog>, 'title' | 'description' | 'size'> &
  Pick<ComponentProps<typeof Form>, 'onSubmit' | 'submit' | 'danger' | 'children'>;

/** Closes when its work is done. Without fields, it asks for a confirmation. */
export default function FormDialog({ title, description, size, onSubmit, ...form }: FormDialogProps) {
  return (
    <Dialog title={title} description={description} size={size} onClose={closeDialog}>
      <Form {...form} onCancel={closeDialog} onSubmit={(field) => onSubmit(field).then(closeDialog)} />
    </Dialog>
  );
}
