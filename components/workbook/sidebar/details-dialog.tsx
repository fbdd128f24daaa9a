'use client';

import { api } from '@/components/api/client';
import { Field, Input, Textarea } from '@/components/ui/input';
import type { Fields } from '../form';
import FormDialog from '../form-dialog';
import { titleOf, type View } from '../shell/view';

export default function DetailsDialog({ view }: { view: View }) {
  const { projectId, app } = view;
  const save = (field: Fields) =>
    app
      ? api.apps.update.mutate({
          projectId,
          folder: app.folder,
          title: field('name'),
          description: field('description'),
        })
      : api.projects.rename.mutate({ projectId, name: field('name') });
  return (
    <FormDialog title={app ? 'Name and description' : 'Rename project'} submit="Save" onSubmit={save}>
      <Field label="Name">
        <Input name="name" required defaultValue={titleOf(view)} autoComplete="off" />
      </Field>
      {app && (
        <Field label="Description" hint="Shown on the home page.">
          <Textarea name="description" rows={3} defaultValue={app.description} />
        </Field>
      )}
    </FormDialog>
  );
}
