'use client';

import { useState } from 'react';
import { api } from '@/components/api/client';
import { Field, Input } from '@/components/ui/input';
import { slugOf } from '@/lib/documents/names';
import { folderOf, joinPath, nameOf, PAGE_ENDING, splitEnding } from '@/lib/documents/paths';
import FormDialog from '../form-dialog';
import type { Item } from './items';

export default function RenameDialog({
  projectId,
  item: { path, label, entry },
}: {
  projectId: string;
  item: Item;
}) {
  const page = entry?.kind === 'page' ? entry : undefined;
  const stem = page ? splitEnding(nameOf(path))[0] : nameOf(path);
  const [title, setTitle] = useState(label);
  const [typedName, setTypedName] = useState<string>();
  // A file that was named after its title goes on being named after it.
  const name = typedName ?? (page && title !== label && slugOf(label) === stem ? slugOf(title) : stem);

  async function rename(): Promise<void> {
    const to = joinPath(folderOf(path), name.trim() + (page ? PAGE_ENDING : ''));
    if (to !== path) await api.apps.move.mutate({ projectId, from: path, to });
    // A page without a title is called by its file's name, which may say it all.
    if (page && title !== label && (page.title || title !== name))
      await api.apps.retitle.mutate({ id: page.id, title });
  }

  return (
    <FormDialog title={`Rename “${label}”`} submit="Rename" onSubmit={rename}>
      {page && (
        <Field label="Title">
          <Input
            value={title}
            required
            autoComplete="off"
            onChange={(event) => setTitle(event.target.value)}
          />
        </Field>
      )}
      <Field
        label={entry ? 'File name' : 'Folder name'}
        hint="Links in this workbook follow. Imports in blocks keep the old name."
      >
        <Input
          value={name}
          required
          autoComplete="off"
          onChange={(event) => setTypedName(event.target.value)}
        />
      </Field>
    </FormDialog>
  );
}
