'use client';

import { BookOpen, FileArchive, FolderUp } from 'lucide-react';
import { useState } from 'react';
import { api, trpc } from '@/components/api/client';
import { Field, FileInput, Input, Select } from '@/components/ui/input';
import { atLeast } from '@/lib/documents/types';
import { documentUrl } from '@/lib/documents/url';
import { type Choice, Choices } from '../choices';
import type { Fields } from '../form';
import FormDialog from '../form-dialog';
import { useGo } from '../navigation';
import { importZip, zipOfFolder } from './import';

// No template can have these names, as each is named by its folder.
const FOLDER = '/folder';
const ZIP = '/zip';

const imports: Choice[] = [
  { value: FOLDER, label: 'A folder', detail: 'Its Markdown and notebooks become pages.', icon: FolderUp },
  { value: ZIP, label: 'A zip', detail: 'Of such a folder, or a downloaded workbook.', icon: FileArchive },
];

export default function NewWorkbookDialog(preset: { projectId?: string }) {
  const go = useGo();
  const templates = trpc.apps.templates.useQuery().data ?? [];
  const projects = trpc.projects.list.useQuery().data?.filter(({ role }) => atLeast(role, 'editor')) ?? [];
  const [source, setSource] = useState('blank');
  const [files, setFiles] = useState<File[]>([]);
  const [file] = files;
  const suggested = file?.webkitRelativePath.split('/')[0] || file?.name.replace(/\.zip$/i, '') || 'Untitled';

  async function make(projectId: string, title: string): Promise<{ folder: string }> {
    if (!file) return api.apps.create.mutate({ projectId, title, template: source });
    return importZip(projectId, title, source === ZIP ? file : await zipOfFolder(files));
  }

  async function create(field: Fields): Promise<void> {
    const projectId = field('project') || projects[0]?.id;
    if (!projectId) throw new Error('There is no project that you may add to.');
    const { folder } = await make(projectId, field('title').trim() || suggested);
    go(documentUrl(projectId, folder));
  }

  return (
    <FormDialog title="New workbook" size="md" submit="Create" onSubmit={create}>
      <Field label="Name">
        <Input name="title" placeholder={suggested} autoComplete="off" />
      </Field>
      <Choices
        legend="Start from"
        value={source}
        choices={[
          ...templates.map(({ name, title, description }) => ({
            value: name,
            label: title,
            detail: description,
            icon: BookOpen,
          })),
          ...imports,
        ]}
        onChange={(value) => {
          setSource(value);
          setFiles([]);
        }}
      />
      {(source === FOLDER || source === ZIP) && (
        <Field key={source} label={source === ZIP ? 'Zip file' : 'Folder'}>
          <FileInput
            required
            {...(source === ZIP ? { accept: '.zip' } : { webkitdirectory: '' })}
            onChange={(event) => setFiles([...(event.target.files ?? [])])}
          />
        </Field>
      )}
      {projects.length > 1 && (
        <Field label="Project">
          <Select name="project" defaultValue={preset.projectId}>
            {projects.map(({ id, name }) => (
              <option key={id} value={id}>
                {name}
              </option>
            ))}
          </Select>
        </Field>
      )}
    </FormDialog>
  );
}
