import { useState } from 'react';
import { api } from '@/components/api/client';
import { useLive } from '@/components/live/live-provider';
import { toastError } from '@/components/ui/toast';
import type { Confirmation } from '@/lib/runs/types';

export type VerifyActions = ReturnType<typeof useVerify>;

export function useVerify() {
  const { document, sent } = useLive();
  const documentId = document.id;
  /** Lasts while the run waits for its workspaces. */
  const [starting, setStarting] = useState(false);
  const [asked, setAsked] = useState<{ question: Confirmation; resume: boolean } | null>(null);

  async function start(resume: boolean, confirm?: string): Promise<void> {
    setStarting(true);
    try {
      await sent();
      const { needsConfirmation } = await api.verify.start.mutate({ documentId, resume, confirm });
      if (needsConfirmation) setAsked({ question: needsConfirmation, resume });
    } catch (error) {
      toastError(error);
    }
    setStarting(false);
  }

  return {
    starting,
    start,
    stop: () => void api.verify.stop.mutate({ documentId }).catch(toastError),
    question: asked?.question,
    answer(yes: boolean): void {
      setAsked(null);
      if (yes && asked) void start(asked.resume, asked.question.token);
    },
  };
}
