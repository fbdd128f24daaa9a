import type { ReactNode } from 'react';
import { Logo } from '../logo';

/** The frame of the views on the way in. */
export function Card({ title, lead, children }: { title: string; lead?: ReactNode; children?: ReactNode }) {
  return (
    <main className="flex min-h-dvh flex-col items-center gap-8 bg-panel px-4 pt-[12vh] pb-10">
      <title>{`${title} · Damogran`}</title>
      <Logo />
      <div className="flex w-full max-w-sm flex-col gap-5 rounded-xl border bg-canvas p-7 shadow-xs">
        <div className="wrap-anywhere">
          <h1 className="font-semibold text-xl tracking-tight">{title}</h1>
          {lead && <p className="mt-1.5 text-muted text-sm">{lead}</p>}
        </div>
        {children}
      </div>
    </main>
  );
}
