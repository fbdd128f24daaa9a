'use client';

import { useState } from 'react';
import { request } from '@/components/api/urls';
import { Field, FileInput } from '@/components/ui/input';
import FormDialog from '@/components/workbook/form-dialog';
import { useGo } from '@/components/workbook/navigation';
import { joinPath } from '@/lib/documents/paths';
import { API_ROOT, documentUrl, encodePath } from '@/lib/documents/url';
import { messageOf } from '@/lib/errors';
import { tellNotes } from './notes';

export default function ImportDialog({ projectId, folder }: { projectId: string; folder: string }) {
  const go = useGo();
  const [waiting, setWaiting] = useState<File[]>([]);

  /** A file that is refused stops the rest, and those before it are not sent twice. */
  async function send(): Promise<void> {
    for (const [index, file] of waiting.entries()) {
      const url = `${API_ROOT}/projects/${projectId}/import/${encodePath(joinPath(folder, file.name))}`;
      const response = await request(url, { method: 'POST', body: file }).catch((error: unknown) => {
        setWaiting(waiting.slice(index));
        throw new Error(`${file.name}: ${messageOf(error)}`);
      });
      const { path, notes }: { path: string; notes: string[] } = await response.json();
      if (index === 0) go(documentUrl(projectId, path));
      tellNotes(notes);
    }
  }

  return (
    <FormDialog
      title="Import"
      description="A Jupyter notebook becomes a page with its outputs. In Markdown, each code fence becomes a block that runs."
      submit="Import"
      onSubmit={send}
    >
      <Field label="Notebooks or Markdown files">
        <FileInput
          required
          multiple
          accept=".ipynb,.md,.markdown,.rmd,.qmd"
          onChange={({ target }) => setWaiting([...(target.files ?? [])])}
        />
      </Field>
    </FormDialog>
  );
}
