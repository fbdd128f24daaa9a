import { memo } from 'react';
import { Markdown } from '@/components/outputs/markdown';
import { Button } from '@/components/ui/button';
import { Notice } from '@/components/ui/notice';
import { Spinner } from '@/components/ui/spinner';
import { describeUsage, usageOf } from '@/lib/agents/describe';
import type { AssistantNews, StoredMessage } from '@/lib/agents/types';
import { Step } from './step';
import type { Chat } from './use-chat';
import { WithSettingsLink } from './with-settings-link';

const Said = memo(function Said({ message }: { message: StoredMessage }) {
  if (message.role === 'user') {
    return (
      <p className="wrap-anywhere ml-8 self-end whitespace-pre-wrap rounded-xl bg-hover px-3 py-2">
        {message.text}
      </p>
    );
  }
  if (message.role === 'assistant') return message.text.trim() && <Markdown text={message.text} />;
  if (message.role === 'notice' && message.failed) {
    return (
      <Notice tone="danger">
        <WithSettingsLink text={message.text} />
      </Notice>
    );
  }
  return <p className="text-muted text-xs">{message.role === 'event' ? message.summary : message.text}</p>;
});

/** Each message, with a reply's tool calls as far as they have come. */
function rowsOf(messages: StoredMessage[], working: boolean) {
  return messages.flatMap((message, at) => {
    if (message.role === 'tool') return [];
    const rows = [<Said key={message.id} message={message} />];
    for (const [index, call] of message.role === 'assistant' ? message.calls.entries() : []) {
      const next = messages[at + 1 + index];
      const result = next?.role === 'tool' ? next : undefined;
      if (result || (working && !next))
        rows.push(<Step key={`${message.id} ${index}`} call={call} result={result} />);
      if (!result) break;
    }
    return rows;
  });
}

/** A reversed column keeps it scrolled to its end, until the reader scrolls up. */
export function Transcript({ chat, news }: { chat: Chat; news: AssistantNews }) {
  const { messages, draft, question } = news;
  const { activity } = chat;
  const usage = usageOf(messages);
  return (
    <div
      role="log"
      aria-label="Conversation"
      aria-busy={draft !== ''}
      // biome-ignore lint/a11y/noNoninteractiveTabindex: the keyboard must be able to scroll it
      tabIndex={0}
      className="-outline-offset-2 flex min-h-0 flex-1 flex-col-reverse overflow-y-auto px-4"
    >
      <div className="mb-auto flex flex-col gap-2.5 py-1 text-sm [&_.shown-markdown]:text-sm!">
        {rowsOf(messages, activity === 'working')}
        {draft && <Markdown text={draft} />}
        {question ? (
          <Notice tone="warn">
            <p>{question.text}</p>
            <div className="mt-2 flex gap-2">
              <Button size="sm" variant="primary" onClick={() => chat.answer(question.id, true)}>
                Allow
              </Button>
              <Button size="sm" onClick={() => chat.answer(question.id, false)}>
                Don’t allow
              </Button>
            </div>
          </Notice>
        ) : activity === 'idle' ? (
          usage && <p className="text-muted text-xs">{describeUsage(usage)}</p>
        ) : (
          <p className="flex items-center gap-2 text-muted text-xs">
            <Spinner />
            {activity === 'waiting' ? 'Waiting for the run to end' : 'Working'}
          </p>
        )}
      </div>
    </div>
  );
}
