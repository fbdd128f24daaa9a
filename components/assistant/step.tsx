import { Check, CircleAlert, Ellipsis } from 'lucide-react';
import { memo, useState } from 'react';
import { subjectOf } from '@/lib/agents/describe';
import type { Message, ToolCall } from '@/lib/agents/types';

const labels = new Map([
  ['doc_list', 'List documents'],
  ['doc_read', 'Read'],
  ['doc_write', 'Write'],
  ['doc_edit', 'Edit'],
  ['compose_block_edit', 'Edit block'],
  ['compose_block_run', 'Run block'],
  ['compose_block_clear_output', 'Clear output'],
  ['compose_run', 'Run'],
  ['compose_status', 'Check run'],
  ['compose_cancel', 'Stop run'],
  ['compose_output_read', 'Read output'],
]);

interface Props {
  call: ToolCall;
  result?: Extract<Message, { role: 'tool' }>;
}

function Detail({ name, value }: { name: string; value: unknown }) {
  return (
    <>
      <dt className="text-muted">{name}</dt>
      <dd className="wrap-anywhere mb-1.5 whitespace-pre-wrap font-mono">
        {typeof value === 'string' ? value : JSON.stringify(value)}
      </dd>
    </>
  );
}

/** One tool call on a line, which unfolds to what was sent and what came back. */
export const Step = memo(function Step({ call, result }: Props) {
  const [open, setOpen] = useState(false);
  const [Icon, state] = !result
    ? [Ellipsis, 'Under way']
    : result.failed
      ? [CircleAlert, 'Failed']
      : [Check, 'Done'];
  return (
    <details className="-my-0.5 text-xs" onToggle={(event) => setOpen(event.currentTarget.open)}>
      <summary className="-mx-1.5 flex h-6 cursor-pointer items-center gap-1.5 rounded-md px-1.5 text-muted hover:bg-hover">
        <Icon
          role="img"
          aria-label={state}
          className={`size-3.5 shrink-0 ${result?.failed ? 'text-danger' : ''}`}
        />
        <span className="shrink-0 font-medium">{labels.get(call.name) ?? call.name}</span>
        <span className="truncate font-mono">{subjectOf(call)}</span>
      </summary>
      {open && (
        <dl className="mt-1 max-h-64 overflow-y-auto rounded-md bg-panel px-2.5 pt-2">
          {Object.entries(call.input).map(([name, value]) => (
            <Detail key={name} name={name} value={value} />
          ))}
          {result && <Detail name="result" value={result.text} />}
        </dl>
      )}
    </details>
  );
});
