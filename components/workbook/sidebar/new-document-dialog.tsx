'use client';

import { useState } from 'react';
import { api, type Inputs } from '@/components/api/client';
import { Field, Input } from '@/components/ui/input';
import { documentUrl } from '@/lib/documents/url';
import { Choices } from '../choices';
import { kindIcons } from '../document-icon';
import type { Fields } from '../form';
import FormDialog from '../form-dialog';
import { useGo } from '../navigation';
import type { View } from '../shell/view';
import { SectionField, sectionIn } from './section-field';

type NewKind = Inputs['apps']['addDocument']['kind'];

const kinds: { value: NewKind; label: string; detail: string }[] = [
  { value: 'page', label: 'Page', detail: 'Text with runnable blocks.' },
  { value: 'compose', label: 'Compose document', detail: 'One job, written in YAML.' },
  { value: 'records', label: 'Table', detail: 'Records with named columns.' },
  { value: 'tree', label: 'Tree', detail: 'An outline of nested items.' },
  { value: 'chart', label: 'Chart', detail: 'Lines, bars, points or a pie.' },
];

export default function NewDocumentDialog({ view, folder }: { view: View; folder: string }) {
  const go = useGo();
  const [kind, setKind] = useState<NewKind>('page');

  async function create(field: Fields): Promise<void> {
    const { projectId, path } = await api.apps.addDocument.mutate({
      projectId: view.projectId,
      folder: sectionIn(view, field),
      kind,
      title: field('title').trim() || 'Untitled',
    });
    go(documentUrl(projectId, path));
  }

  return (
    <FormDialog title="New document" size="md" submit="Create" onSubmit={create}>
      <Field label="Name">
        <Input name="title" placeholder="Untitled" autoComplete="off" />
      </Field>
      <Choices
        legend="Kind"
        choices={kinds.map((choice) => ({ ...choice, icon: kindIcons[choice.value] }))}
        value={kind}
        onChange={(value) => setKind(value as NewKind)}
      />
      <SectionField view={view} folder={folder} />
    </FormDialog>
  );
}
