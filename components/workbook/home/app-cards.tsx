import type { Outputs } from '@/components/api/client';
import { documentUrl } from '@/lib/documents/url';
import { Initial } from '../initial';
import { GoLink } from '../navigation';

export type App = Outputs['apps']['list'][number];

export function AppCards({ apps, noteOn }: { apps: App[]; noteOn?(app: App): string | null | undefined }) {
  return (
    <ul className="grid grid-cols-[repeat(auto-fill,minmax(14rem,1fr))] gap-3">
      {apps.map((app) => (
        <li key={app.id}>
          <GoLink
            href={documentUrl(app.projectId, app.folder)}
            className="flex h-full min-h-34 flex-col rounded-xl border p-4 transition hover:border-line-strong hover:bg-panel"
          >
            <span className="mb-3 flex items-start justify-between gap-3">
              <Initial of={app.title} large />
              <span className="truncate text-muted text-xs">{noteOn?.(app)}</span>
            </span>
            <span className="truncate font-semibold text-[15px]">{app.title}</span>
            <span className="wrap-anywhere mt-0.5 line-clamp-2 text-[13px] text-muted">
              {app.description}
            </span>
          </GoLink>
        </li>
      ))}
    </ul>
  );
}
