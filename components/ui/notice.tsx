import clsx from 'clsx';
import { CircleAlert, CircleCheck, Info, TriangleAlert } from 'lucide-react';
import type { ReactNode } from 'react';

const tones = {
  info: { Icon: Info, box: 'bg-accent-soft', mark: 'text-accent' },
  success: { Icon: CircleCheck, box: 'bg-success-soft', mark: 'text-success' },
  warn: { Icon: TriangleAlert, box: 'bg-warn-soft', mark: 'text-warn' },
  danger: { Icon: CircleAlert, box: 'bg-danger-soft', mark: 'text-danger' },
};

interface NoticeProps {
  tone?: keyof typeof tones;
  className?: string;
  children: ReactNode;
}

export function Notice({ tone = 'info', className, children }: NoticeProps) {
  const { Icon, box, mark } = tones[tone];
  return (
    <div
      role={tone === 'danger' ? 'alert' : 'status'}
      className={clsx('flex gap-2.5 rounded-lg px-3 py-2.5 text-sm', box, className)}
    >
      <Icon aria-hidden className={clsx('mt-0.5 size-4 shrink-0', mark)} />
      <div className="wrap-anywhere min-w-0 flex-1">{children}</div>
    </div>
  );
}
