import { Sparkles } from 'lucide-react';
import { api } from '@/components/api/client';
import type { PinnedMessage } from '@/lib/agents/process-uri';
import { Await } from './await';
import { Markdown } from './markdown';
import { useLoaded } from './use-loaded';

/** The one message of an agent that a `vance-process:` output pins. */
export default function ProcessOutput({
  pinned,
  title = 'Answer',
}: {
  pinned: PinnedMessage;
  title?: string;
}) {
  const loaded = useLoaded(pinned.messageId, (signal) => api.processes.message.query(pinned, { signal }));
  return (
    <figure aria-label={title} className="min-w-0">
      <figcaption className="flex min-h-7 items-center gap-1.5 text-[13px]">
        <Sparkles aria-hidden className="size-3.5 text-accent" />
        <span className="mr-auto font-medium">{title}</span>
        <span className="truncate font-mono text-muted text-xs">message {pinned.messageId}</span>
      </figcaption>
      <Await loaded={loaded}>{(text) => <Markdown text={text} />}</Await>
    </figure>
  );
}
