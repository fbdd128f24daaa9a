import type { LucideIcon } from 'lucide-react';
import type { ReactNode } from 'react';

interface EmptyStateProps {
  icon: LucideIcon;
  title: string;
  /** What to do next. */
  children?: ReactNode;
  action?: ReactNode;
}

export function EmptyState({ icon: Icon, title, children, action }: EmptyStateProps) {
  return (
    <div className="flex flex-1 flex-col items-center justify-center px-6 py-12 text-center">
      <div className="mb-4 rounded-xl bg-hover p-3 text-muted">
        <Icon aria-hidden className="size-6" strokeWidth={1.5} />
      </div>
      <h2 className="font-semibold text-base">{title}</h2>
      {children && <p className="wrap-anywhere mt-1 max-w-sm text-muted text-sm">{children}</p>}
      {action && <div className="mt-5 flex flex-wrap justify-center gap-2">{action}</div>}
    </div>
  );
}
