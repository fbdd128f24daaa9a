import clsx from 'clsx';
import { Check, CircleDashed, CircleDot, Minus, X } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { trpc } from '@/components/api/client';
import { useLive } from '@/components/live/live-provider';
import { Loaded } from '@/components/workbook/loaded';
import type { PageVerdict } from '@/lib/verify/types';

const marks = {
  pending: [CircleDashed, 'text-faint', 'Pending'],
  in_progress: [CircleDot, 'text-accent', 'Open'],
  running: [CircleDot, 'text-accent', 'Started'],
  complete: [Check, 'text-success', 'Complete'],
  passed: [Check, 'text-success', 'Passed'],
  delivered: [Check, 'text-success', 'Delivered'],
  failed: [X, 'text-danger', 'Failed'],
  skipped: [Minus, 'text-faint', 'Skipped'],
  unavailable: [Minus, 'text-warn', 'Unavailable'],
} as const;

const short = (hash: string): string => hash.slice(0, 12);
const textBox =
  'wrap-anywhere mt-1 max-h-48 overflow-y-auto whitespace-pre-wrap rounded-md bg-panel p-2 font-mono text-xs';

function Group({ title, children }: { title: string; children: ReactNode[] }) {
  if (children.length === 0) return null;
  return (
    <section aria-label={title} className="mt-4">
      <h3 className="mb-1 font-medium text-muted text-xs">{title}</h3>
      <ul className="divide-y rounded-lg border">{children}</ul>
    </section>
  );
}

interface RowProps {
  label: string;
  status: keyof typeof marks;
  notes: string[];
  children?: ReactNode;
}

function Row({ label, status, notes, children }: RowProps) {
  const [Icon, colour, word] = marks[status];
  return (
    <li className="flex gap-2 px-3 py-2 text-sm">
      <Icon aria-hidden className={clsx('mt-0.5 size-4 shrink-0', colour)} />
      <div className="wrap-anywhere min-w-0 flex-1">
        <div className="flex justify-between gap-3">
          {label} <span className="shrink-0 text-muted">{word}</span>
        </div>
        <p className="whitespace-pre-line text-muted text-xs">{notes.join('\n')}</p>
        {children}
      </div>
    </li>
  );
}

function Report({ runId, delivery }: { runId: string; delivery: string }) {
  const documentId = useLive().document.id;
  const [enabled, setEnabled] = useState(false);
  const report = trpc.verify.report.useQuery({ documentId, runId, delivery }, { enabled });
  return (
    <details onToggle={() => setEnabled(true)}>
      <summary className="text-muted text-xs">Report</summary>
      <Loaded query={report}>
        {(found) => (
          <>
            <pre className={textBox}>{found?.text}</pre>
            <p className="mt-1 text-muted text-xs">SHA-256 {found?.sha256}</p>
          </>
        )}
      </Loaded>
    </details>
  );
}

export function Evidence({ verdict }: { verdict: PageVerdict }) {
  const { runId, phases, gates, deliveries, snapshot, showsEvidence } = verdict;
  return (
    <>
      <Group title="Phases">
        {phases.map(({ id, ...phase }) => (
          <Row key={id} {...phase} />
        ))}
      </Group>
      <Group title="Gates">
        {gates.map(({ id, label, status, snapshot, log }) => (
          <Row
            key={id}
            label={label}
            status={status}
            notes={snapshot ? [`Ran on snapshot ${short(snapshot)}`] : []}
          >
            {log && <pre className={textBox}>{log}</pre>}
          </Row>
        ))}
      </Group>
      <Group title="Deliveries">
        {deliveries.map(({ id, label, status, role, failures }) => (
          <Row
            key={id}
            label={`${label}: ${role}`}
            status={status}
            notes={failures.map((why) => `Failed: ${why}`)}
          >
            {showsEvidence && status === 'delivered' && <Report runId={runId} delivery={id} />}
          </Row>
        ))}
      </Group>
      <p className="mt-3 text-muted text-xs">
        Snapshot {short(snapshot.digest)}, of {snapshot.inputs.toLocaleString()} inputs
      </p>
    </>
  );
}
