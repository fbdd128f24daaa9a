import type { ReactNode } from 'react';

export function Rows({ label, empty, children }: { label: string; empty?: string; children: ReactNode[] }) {
  if (children.length === 0) return empty && <p className="text-muted text-sm">{empty}</p>;
  return (
    <ul aria-label={label} className="divide-y rounded-lg border text-sm">
      {children}
    </ul>
  );
}

interface RowProps {
  mark?: ReactNode;
  title: ReactNode;
  detail?: ReactNode;
  /** Its controls. */
  children?: ReactNode;
}

export function Row({ mark, title, detail, children }: RowProps) {
  return (
    <li className="flex min-h-13 items-center gap-3 px-3 py-2">
      {mark}
      <div className="min-w-0 flex-1">
        <div className="truncate font-medium">{title}</div>
        {detail && <div className="truncate text-muted text-xs">{detail}</div>}
      </div>
      {children}
    </li>
  );
}
