'use client';

import { useId } from 'react';
import { trpc } from '@/components/api/client';
import { Field, Input } from '@/components/ui/input';
import { cleanFolder, foldersAbove, isWithin, joinPath, pathFrom } from '@/lib/documents/paths';
import type { Fields } from '../form';
import { rootOf, type View } from '../shell/view';

/** A section exists as long as it holds a document, so naming a new one here is how it is made. */
export function SectionField({ view, folder }: { view: View; folder: string }) {
  const id = useId();
  const root = rootOf(view);
  const { data = [] } = trpc.documents.list.useQuery({ projectId: view.projectId }, { staleTime: Infinity });
  const sections = new Set(
    data.flatMap(({ path }) => (isWithin(path, root) ? foldersAbove(pathFrom(root, path)) : [])),
  );
  return (
    <>
      <Field label="Section" hint="Choose one, name a new one, or leave it empty for the top.">
        <Input name="section" list={id} defaultValue={pathFrom(root, folder)} autoComplete="off" />
      </Field>
      <datalist id={id}>
        {[...sections].map((section) => (
          <option key={section} value={section} />
        ))}
      </datalist>
    </>
  );
}

export function sectionIn(view: View, field: Fields): string {
  return cleanFolder(joinPath(rootOf(view), field('section').trim()));
}
