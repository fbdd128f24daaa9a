import { Download, Play, Square, StepForward } from 'lucide-react';
import { useMayRun } from '@/components/compose/run-bar';
import { useLive } from '@/components/live/live-provider';
import { Button } from '@/components/ui/button';
import { Dialog, DialogActions } from '@/components/ui/dialog';
import { Notice } from '@/components/ui/notice';
import { formatMoment } from '@/components/workbook/dates';
import { download } from '@/components/workbook/navigation';
import { API_ROOT } from '@/lib/documents/url';
import { type PageVerdict, verdictWords } from '@/lib/verify/types';
import { Evidence } from './evidence';
import type { VerifyActions } from './use-verify';

const tones = { verified: 'success', out_of_date: 'warn', incomplete: 'danger', running: 'info' } as const;

function Summary({ verdict: { status, open, changed, gates } }: { verdict: PageVerdict }) {
  const checked = gates.length > 0 ? 'Every gate passed' : 'Every block ran, though none is a gate';
  return (
    <Notice tone={tones[status]}>
      <p className="font-medium">{verdictWords[status]}</p>
      {status === 'verified' && <p>{checked}, and nothing has changed since.</p>}
      <ul className="max-h-40 overflow-y-auto">
        {[...new Set([...open, ...changed])].map((line) => (
          <li key={line}>{line}</li>
        ))}
      </ul>
    </Notice>
  );
}

interface Props {
  verdict: PageVerdict | null;
  actions: VerifyActions;
  onClose(): void;
}

export default function RecordDialog({ verdict, actions, onClose }: Props) {
  const { projectId, path } = useLive().document;
  const mayRun = useMayRun();
  const isBusy = actions.starting || verdict?.status === 'running';
  return (
    <Dialog
      title="Verified run"
      size="md"
      description={verdict && `Started by ${verdict.startedBy.name}, ${formatMoment(verdict.startedAt)}`}
      onClose={onClose}
    >
      {actions.starting && <Notice className="mb-2">Waiting to have the page's workspaces to itself.</Notice>}
      {verdict && <Summary verdict={verdict} />}
      {verdict && <Evidence verdict={verdict} />}
      <DialogActions>
        {verdict?.showsEvidence && (
          <Button
            variant="ghost"
            icon={Download}
            className="mr-auto"
            onClick={() =>
              download(
                `${API_ROOT}/verify/record?${new URLSearchParams({ projectId, path, runId: verdict.runId })}`,
              )
            }
          >
            Record
          </Button>
        )}
        {mayRun && (
          <Button
            variant={isBusy || verdict?.resumable ? 'secondary' : 'primary'}
            icon={isBusy ? Square : Play}
            onClick={() => (isBusy ? actions.stop() : actions.start(false))}
          >
            {isBusy ? 'Stop' : 'Run again'}
          </Button>
        )}
        {mayRun && !isBusy && verdict?.resumable && (
          <Button variant="primary" icon={StepForward} onClick={() => actions.start(true)}>
            Resume
          </Button>
        )}
      </DialogActions>
    </Dialog>
  );
}
