'use client';

import { api } from '@/components/api/client';
import { folderOf, joinPath, nameOf } from '@/lib/documents/paths';
import FormDialog from '../form-dialog';
import type { View } from '../shell/view';
import type { Item } from './items';
import { SectionField, sectionIn } from './section-field';

export default function MoveDialog({ view, item: { path, label } }: { view: View; item: Item }) {
  return (
    <FormDialog
      title={`Move “${label}”`}
      submit="Move"
      onSubmit={async (field) =>
        api.apps.move.mutate({
          projectId: view.projectId,
          from: path,
          to: joinPath(sectionIn(view, field), nameOf(path)),
        })
      }
    >
      <SectionField view={view} folder={folderOf(path)} />
    </FormDialog>
  );
}
