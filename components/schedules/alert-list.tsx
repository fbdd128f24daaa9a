import { CircleAlert, CirclePause, X } from 'lucide-react';
import { api, type Outputs } from '@/components/api/client';
import { IconButton } from '@/components/ui/icon-button';
import { toastError } from '@/components/ui/toast';
import { formatMoment } from '@/components/workbook/dates';
import { GoLink } from '@/components/workbook/navigation';
import { documentUrl } from '@/lib/documents/url';

export default function AlertList({
  alerts,
  onChange,
}: {
  alerts: Outputs['schedules']['alerts'];
  onChange(): void;
}) {
  return (
    <section aria-label="Schedules that need a look" className="mt-9">
      <h2 className="mb-2 flex h-8 items-center font-medium text-muted text-sm">
        Schedules that need a look
      </h2>
      <ul className="divide-y rounded-xl border text-sm">
        {alerts.map(({ documentId, projectId, path, label, message, at, paused, succeededSince }) => (
          <li key={documentId} className="flex items-start gap-3 py-3 pr-2 pl-4">
            {paused ? (
              <CirclePause aria-hidden className="mt-0.5 size-4 shrink-0 text-warn" />
            ) : (
              <CircleAlert aria-hidden className="mt-0.5 size-4 shrink-0 text-danger" />
            )}
            <div className="wrap-anywhere min-w-0 flex-1">
              <GoLink href={documentUrl(projectId, path)} className="mr-2 font-medium hover:underline">
                {label}
              </GoLink>
              <span className="text-muted text-xs">
                {paused ? 'Paused' : 'Failed'} {at && formatMoment(at)}
                {succeededSince && !paused && ' · A later run succeeded'}
              </span>
              <p className="line-clamp-3 text-muted">{message}</p>
            </div>
            <IconButton
              icon={X}
              size="sm"
              label={`Dismiss ${label}`}
              onClick={() => api.schedules.dismiss.mutate({ documentId }).then(onChange, toastError)}
            />
          </li>
        ))}
      </ul>
    </section>
  );
}
