import { SlidersHorizontal } from 'lucide-react';
import { lazy, Suspense, useState } from 'react';
import { useRuns } from '@/components/compose/runs-provider';
import { useLive } from '@/components/live/live-provider';
import { useStore, useStorePart } from '@/components/live/store';
import { Button } from '@/components/ui/button';
import { frontMatterOf } from '@/lib/live/front-matter';
import type { ParamForm } from '@/lib/params/types';

const Form = lazy(() => import('./form'));
const EditDialog = lazy(() => import('./edit-dialog'));

const isShown = (form: ParamForm | undefined): form is ParamForm =>
  Boolean(form?.problem || form?.params.length);

function useEditDialog() {
  const [open, setOpen] = useState(false);
  const dialog = <Suspense>{open && <EditDialog onClose={() => setOpen(false)} />}</Suspense>;
  return [dialog, () => setOpen(true)] as const;
}

/** The document's form of parameters, if it has any. */
export function ParamsSlot({ className }: { className?: string }) {
  const form = useStore(useRuns().board.form);
  const [dialog, edit] = useEditDialog();
  if (!isShown(form)) return null;
  return (
    <div className={className}>
      <Suspense>
        <Form form={form} onEdit={edit} />
      </Suspense>
      {dialog}
    </div>
  );
}

export function AddParams({ className }: { className: string }) {
  const shown = useStorePart(useRuns().board.form, isShown);
  const [dialog, edit] = useEditDialog();
  if (useLive().readOnly || shown) return null;
  return (
    <>
      <Button size="sm" variant="ghost" icon={SlidersHorizontal} className={className} onClick={edit}>
        Add parameters
      </Button>
      {dialog}
    </>
  );
}

/** For somebody who cannot edit it, a page with parameters is an app: its form runs the blocks that hide their code. */
export function useIsApp(): boolean {
  const { doc, readOnly } = useLive();
  const shown = useStorePart(useRuns().board.form, isShown);
  // The front matter is there before the form is, so no block shows its buttons for a moment.
  return readOnly && (shown || Object.keys(frontMatterOf(doc).get('params') ?? {}).length > 0);
}
