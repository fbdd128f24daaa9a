import type { ReactNode } from 'react';

export function Part({ title, lead, children }: { title: string; lead?: ReactNode; children: ReactNode }) {
  return (
    <section aria-label={title} className="flex flex-col gap-4">
      <div>
        <h2 className="font-semibold text-base">{title}</h2>
        {lead && <p className="mt-1 text-muted text-sm">{lead}</p>}
      </div>
      {children}
    </section>
  );
}
