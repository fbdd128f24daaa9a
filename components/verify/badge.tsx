import clsx from 'clsx';
import { ShieldAlert, ShieldCheck, ShieldEllipsis, ShieldX } from 'lucide-react';
import { lazy, Suspense, useEffect, useState } from 'react';
import ConfirmRun from '@/components/compose/confirm-run';
import { useStore } from '@/components/live/store';
import { type PageVerdict, verdictWords } from '@/lib/verify/types';
import { verifyAsked } from './slot';
import { useVerify } from './use-verify';

const RecordDialog = lazy(() => import('./record-dialog'));

const looks = {
  verified: { Icon: ShieldCheck, box: 'bg-success-soft', mark: 'text-success' },
  out_of_date: { Icon: ShieldAlert, box: 'bg-warn-soft', mark: 'text-warn' },
  incomplete: { Icon: ShieldX, box: 'bg-danger-soft', mark: 'text-danger' },
  running: { Icon: ShieldEllipsis, box: 'bg-accent-soft', mark: 'text-accent motion-safe:animate-pulse' },
};

export default function Badge({ verdict }: { verdict: PageVerdict | null }) {
  const actions = useVerify();
  const [isOpen, setOpen] = useState(false);
  const asked = useStore(verifyAsked);
  useEffect(() => {
    if (!asked || !verifyAsked.get()) return;
    verifyAsked.set(null);
    void actions.start(false);
  });

  const status = actions.starting ? 'running' : verdict?.status;
  const reason = actions.starting ? undefined : (verdict?.open[0] ?? verdict?.changed[0]);
  const { Icon, box, mark } = looks[status ?? 'running'];
  return (
    <>
      {status && (
        <button
          type="button"
          aria-haspopup="dialog"
          title={reason}
          data-testid="verdict"
          className={clsx(
            'flex h-7 max-w-sm items-center gap-1.5 rounded-md px-2 text-[13px] hover:opacity-80',
            box,
          )}
          onClick={() => setOpen(true)}
        >
          <Icon aria-hidden className={clsx('size-4 shrink-0', mark)} />
          <span aria-live="polite" className="shrink-0 font-medium max-sm:sr-only">
            {verdictWords[status]}
          </span>
          {reason && <span className="truncate max-xl:hidden">{reason}</span>}
        </button>
      )}
      <Suspense>
        {isOpen && <RecordDialog verdict={verdict} actions={actions} onClose={() => setOpen(false)} />}
      </Suspense>
      {actions.question && <ConfirmRun question={actions.question} onAnswer={actions.answer} />}
    </>
  );
}
