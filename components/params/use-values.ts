import { useEffect, useLayoutEffect, useState } from 'react';
import { api } from '@/components/api/client';
import { useRuns } from '@/components/compose/runs-provider';
import { useLive } from '@/components/live/live-provider';
import { toastError } from '@/components/ui/toast';
import type { Param, ParamForm } from '@/lib/params/types';
import { readValue } from '@/lib/params/values';

/** What this tab has typed. It covers the shared value until the server has it and has told of it. */
type Drafts = Map<string, { text: string; stored?: boolean }>;

export function useValues(form: ParamForm) {
  const { board } = useRuns();
  const documentId = useLive().document.id;
  const [drafts, setDrafts] = useState<Drafts>(new Map());
  const texts = new Map(Object.entries(form.values).map(([name, value]) => [name, String(value)]));
  for (const { name } of form.params) {
    const draft = drafts.get(name);
    if (draft) texts.set(name, draft.text);
  }

  // Each new form ends the drafts that were stored before it.
  useEffect(() => setDrafts((all) => new Map([...all].filter(([, { stored }]) => !stored))), [form]);
  // A run started anywhere on the page takes exactly what the form shows.
  useLayoutEffect(() => {
    board.typed.set(Object.fromEntries(texts));
    return () => board.typed.set(undefined);
  });

  async function settle(param: Param, text: string): Promise<void> {
    const { name } = param;
    const reading = readValue(param, text);
    if (!('value' in reading)) return;
    const isShared = () => board.form.get()?.values[name] === reading.value;
    if (!isShared()) await api.params.set.mutate({ documentId, values: { [name]: reading.value } });
    setDrafts((all) => {
      if (all.get(name)?.text !== text) return all;
      const next = new Map(all).set(name, { text, stored: true });
      if (isShared()) next.delete(name);
      return next;
    });
  }

  return {
    texts,
    type: ({ name }: Param, text: string) => setDrafts((all) => new Map(all).set(name, { text })),
    settle: (param: Param, text: string) => void settle(param, text).catch(toastError),
    reset(): void {
      setDrafts(new Map());
      const values = Object.fromEntries(form.params.map(({ name }) => [name, null]));
      api.params.set.mutate({ documentId, values }).catch(toastError);
    },
  };
}
