import { MessageSquarePlus, Sparkles, X } from 'lucide-react';
import Link from 'next/link';
import { useEffect, useEffectEvent, useState } from 'react';
import { trpc } from '@/components/api/client';
import { useStore } from '@/components/live/store';
import { buttonClass } from '@/components/ui/button';
import { EmptyState } from '@/components/ui/empty-state';
import { IconButton } from '@/components/ui/icon-button';
import { Notice } from '@/components/ui/notice';
import { Loading } from '@/components/ui/spinner';
import { useMe } from '@/components/workbook/accounts/session';
import { MODEL_SETTINGS_PATH } from '@/lib/agents/types';
import { Composer } from './composer';
import { panelOpen, request } from './state';
import { Transcript } from './transcript';
import { type Chat, useChat } from './use-chat';

function NoModel() {
  const admin = useMe().data?.person?.admin;
  const action = admin && (
    <Link href={MODEL_SETTINGS_PATH} className={buttonClass({ variant: 'primary' })}>
      Connect a model
    </Link>
  );
  return (
    <EmptyState icon={Sparkles} title="No language model is set" action={action}>
      {admin
        ? 'The assistant needs one, local or hosted.'
        : 'An admin can connect one under Settings › Models.'}
    </EmptyState>
  );
}

function Conversation({ chat }: { chat: Chat }) {
  const { news, activity } = chat;
  const asked = useStore(request);
  const sendRequest = useEffectEvent(() => {
    const wanted = request.get();
    request.set(null);
    if (wanted) void chat.send(wanted.text, wanted.blockId);
  });
  useEffect(() => {
    if (asked && activity !== 'working') sendRequest();
  }, [asked, activity]);

  return (
    <>
      {news && (news.messages.length > 0 || activity !== 'idle') ? (
        <Transcript chat={chat} news={news} />
      ) : (
        <EmptyState icon={Sparkles} title="Ask about this document">
          The assistant reads, edits and runs it with your rights. Every edit is kept in the version history.
        </EmptyState>
      )}
      <Composer chat={chat} />
    </>
  );
}

export default function Panel() {
  const chat = useChat();
  const isSet = trpc.models.isSet.useQuery(undefined, { staleTime: 0 });
  const [opener] = useState(() => document.activeElement);
  const problem = chat.refusal ?? isSet.error?.message;

  function close(): void {
    request.set(null);
    panelOpen.set(false);
    if (opener instanceof HTMLElement) opener.focus();
  }

  return (
    // biome-ignore lint/a11y/noStaticElementInteractions: Escape bubbles up from the controls inside
    <div className="flex min-h-0 flex-1 flex-col" onKeyDown={({ key }) => key === 'Escape' && close()}>
      <div className="flex h-11 shrink-0 items-center gap-1 pr-2 pl-4">
        <h2 className="mr-auto font-semibold text-sm">Assistant</h2>
        <IconButton
          icon={MessageSquarePlus}
          label="New chat"
          disabled={!chat.news?.messages.length}
          onClick={chat.startOver}
        />
        <IconButton icon={X} label="Close assistant" shortcut="Esc" onClick={close} />
      </div>
      {problem ? (
        <Notice tone="danger" className="mx-4">
          {problem}
        </Notice>
      ) : !chat.news || isSet.data === undefined ? (
        <Loading />
      ) : isSet.data ? (
        <Conversation chat={chat} />
      ) : (
        <NoModel />
      )}
    </div>
  );
}
