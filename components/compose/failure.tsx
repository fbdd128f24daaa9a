import { CircleAlert } from 'lucide-react';
import type { ReactNode } from 'react';
import { WithSettingsLink } from '@/components/assistant/with-settings-link';

interface Props {
  message: string;
  /** The person's own line, and the way to it. */
  line?: { number: number; code?: string; show?(): void };
  action?: ReactNode;
}

export function Failure({ message, line, action }: Props) {
  const [headline, ...details] = message.trim().split('\n');
  return (
    <div role="alert" className="wrap-anywhere flex gap-2.5 rounded-md bg-danger-soft px-3 py-2 text-sm">
      <CircleAlert aria-hidden className="mt-0.5 size-4 shrink-0 text-danger" />
      <div className="min-w-0 flex-1 space-y-1">
        <div className="font-medium text-danger">
          <WithSettingsLink text={headline ?? ''} />
        </div>
        {details.length > 0 && (
          <div className="whitespace-pre-wrap font-mono text-xs">{details.join('\n')}</div>
        )}
        {line && (
          <div className="flex items-baseline gap-2 text-[13px]">
            {line.show ? (
              <button type="button" className="shrink-0 text-muted underline" onClick={line.show}>
                Line {line.number}
              </button>
            ) : (
              <span className="shrink-0 text-muted">Line {line.number}</span>
            )}
            <span className="truncate font-mono">{line.code?.trim()}</span>
          </div>
        )}
      </div>
      {action}
    </div>
  );
}
