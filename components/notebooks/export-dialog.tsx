'use client';

import { FileCode2, FileText, NotebookText } from 'lucide-react';
import { useState } from 'react';
import { request } from '@/components/api/urls';
import { type Choice, Choices } from '@/components/workbook/choices';
import FormDialog from '@/components/workbook/form-dialog';
import { download } from '@/components/workbook/navigation';
import { nameOf, splitEnding } from '@/lib/documents/paths';
import { API_ROOT, encodePath } from '@/lib/documents/url';

/** Each value is the query that asks for it. */
const choices: Choice[] = [
  { value: 'format=html', label: 'Web page', detail: 'One HTML file, to send or print.', icon: FileCode2 },
  {
    value: 'format=html&code=false',
    label: 'Web page without code',
    detail: 'Only the text and the results.',
    icon: FileText,
  },
  {
    value: 'format=ipynb',
    label: 'Jupyter notebook',
    detail: 'An .ipynb file with the outputs.',
    icon: NotebookText,
  },
];

/** Long enough for the browser to have begun saving it. */
const KEEP_FILE_MS = 60_000;

export default function ExportDialog({ projectId, path }: { projectId: string; path: string }) {
  const [query, setQuery] = useState('format=html');

  async function save(): Promise<void> {
    const response = await request(`${API_ROOT}/projects/${projectId}/export/${encodePath(path)}?${query}`);
    const url = URL.createObjectURL(await response.blob());
    download(url, `${splitEnding(nameOf(path))[0]}.${new URLSearchParams(query).get('format')}`);
    setTimeout(() => URL.revokeObjectURL(url), KEEP_FILE_MS);
  }

  return (
    <FormDialog
      title="Export"
      description="The page with the results that it shows now."
      size="md"
      submit="Download"
      onSubmit={save}
    >
      <Choices legend="Format" choices={choices} value={query} onChange={setQuery} />
    </FormDialog>
  );
}
