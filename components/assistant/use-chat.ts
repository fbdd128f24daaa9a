import { useEffect, useRef, useState } from 'react';
import { api } from '@/components/api/client';
import { poll } from '@/components/api/poll';
import { useLive } from '@/components/live/live-provider';
import { toastError } from '@/components/ui/toast';
import type { AssistantNews } from '@/lib/agents/types';
import { messageOf } from '@/lib/errors';

/** The person's conversation beside the open document. `news.messages` holds all of it. */
export function useChat() {
  const { document, sent } = useLive();
  const documentId = document.id;
  const [news, setNews] = useState<AssistantNews | null>(null);
  const [refusal, setRefusal] = useState<string>();
  const [sending, setSending] = useState(false);
  const onItsWay = useRef<Promise<unknown>>(null);

  useEffect(
    () =>
      poll(
        async (cursor, signal) => {
          const next = await api.assistant.watch.query({ documentId, cursor }, { signal });
          setNews((old) =>
            old && !next.full ? { ...next, messages: [...old.messages, ...next.messages] } : next,
          );
          return next.cursor;
        },
        (error) => setRefusal(messageOf(error)),
      ),
    [documentId],
  );

  /** False when the message was not taken. */
  function send(text: string, blockId: string | null): Promise<boolean> {
    setSending(true);
    // The assistant must see what was typed in the document a moment ago.
    const taken = sent()
      .then(() => api.assistant.send.mutate({ documentId, text, blockId: blockId ?? undefined }))
      .then(
        () => true,
        (error: unknown) => {
          toastError(error);
          return false;
        },
      )
      .finally(() => setSending(false));
    onItsWay.current = taken;
    return taken;
  }

  async function stop(): Promise<void> {
    await onItsWay.current;
    await api.assistant.stop.mutate({ documentId }).catch(toastError);
  }

  return {
    news,
    refusal,
    activity: sending ? 'working' : (news?.activity ?? 'idle'),
    send,
    stop,
    startOver: () => api.assistant.startOver.mutate({ documentId }).catch(toastError),
    answer: (questionId: string, allowed: boolean) =>
      api.assistant.answer.mutate({ documentId, questionId, allowed }).catch(toastError),
  };
}

export type Chat = ReturnType<typeof useChat>;
