import { ArrowUp, Square, X } from 'lucide-react';
import { type KeyboardEvent, useEffect, useRef, useState } from 'react';
import { useText } from '@/components/code/use-text';
import { fenceLooks } from '@/components/compose/looks';
import { useLive } from '@/components/live/live-provider';
import { useStore } from '@/components/live/store';
import { Button } from '@/components/ui/button';
import { IconButton } from '@/components/ui/icon-button';
import { type BlockText, blockText } from '@/lib/live/layout';
import { selectedBlock } from './state';
import type { Chat } from './use-chat';

function Selection({ block }: { block: BlockText }) {
  const [firstLine] = useText(block.script).trim().split('\n', 1);
  return (
    <div className="mx-2 mt-2 flex items-center gap-2 rounded-md bg-accent-soft pl-2 text-xs">
      <span className="shrink-0 font-medium text-accent">{fenceLooks[block.fence].name} block</span>
      <span className="min-w-0 flex-1 truncate font-mono text-muted">{firstLine}</span>
      <IconButton icon={X} size="sm" label="Ask without this block" onClick={() => selectedBlock.set(null)} />
    </div>
  );
}

export function Composer({ chat }: { chat: Chat }) {
  const { doc } = useLive();
  const blockId = useStore(selectedBlock);
  const block = blockId ? blockText(doc, blockId) : undefined;
  const [text, setText] = useState('');
  const field = useRef<HTMLTextAreaElement>(null);
  const canSend = text.trim() !== '' && chat.activity !== 'working';
  useEffect(() => field.current?.focus(), []);

  async function send(): Promise<void> {
    if (!canSend) return;
    setText('');
    field.current?.focus();
    if (!(await chat.send(text, blockId))) setText((since) => text + since);
  }

  function onKeyDown(event: KeyboardEvent): void {
    if (event.key !== 'Enter' || event.shiftKey || event.nativeEvent.isComposing) return;
    event.preventDefault();
    void send();
  }

  function stop(): void {
    field.current?.focus();
    void chat.stop();
  }

  return (
    <div className="m-3 shrink-0 rounded-lg border border-line-strong focus-within:border-accent">
      {block && <Selection block={block} />}
      <textarea
        ref={field}
        aria-label="Message"
        placeholder="Ask, or say what to change"
        rows={2}
        value={text}
        className="field-sizing-content block max-h-48 min-h-14 w-full resize-none bg-transparent px-3 py-2 text-sm outline-none max-sm:text-base"
        onChange={(event) => setText(event.target.value)}
        onKeyDown={onKeyDown}
      />
      <div className="flex justify-end gap-2 px-2 pb-2">
        {chat.activity !== 'idle' && (
          <Button size="sm" icon={Square} onClick={stop}>
            Stop
          </Button>
        )}
        {chat.activity !== 'working' && (
          <Button size="sm" variant="primary" icon={ArrowUp} disabled={!canSend} onClick={send}>
            Send
          </Button>
        )}
      </div>
    </div>
  );
}
