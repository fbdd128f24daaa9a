'use client';

import { Pause, Trash2 } from 'lucide-react';
import { useState } from 'react';
import { api, type Outputs, trpc } from '@/components/api/client';
import ConfirmRun from '@/components/compose/confirm-run';
import { fieldGrid, ParamField } from '@/components/params/field';
import { Button } from '@/components/ui/button';
import { Dialog } from '@/components/ui/dialog';
import { Notice } from '@/components/ui/notice';
import { toast, toastError } from '@/components/ui/toast';
import { closeDialog } from '@/components/workbook/dialogs';
import { Form } from '@/components/workbook/form';
import { Loaded } from '@/components/workbook/loaded';
import type { OpenDocument } from '@/lib/documents/types';
import { withDefaults } from '@/lib/params/values';
import type { Confirmation } from '@/lib/runs/types';
import { momentIn, TimingFields } from './timing-fields';

type Stored = Outputs['schedules']['get'];

const endings: Record<string, string> = {
  running: 'is still going',
  success: 'succeeded',
  cancelled: 'was stopped',
};

function Standing({
  documentId,
  schedule,
}: {
  documentId: string;
  schedule: NonNullable<Stored['schedule']>;
}) {
  const { nextAt, halted, lastAt, lastStatus, alert, user, timeZone } = schedule;
  const failed = lastStatus !== null && !endings[lastStatus];
  const end = (done: Promise<void>, message: string) =>
    done.then(closeDialog).then(() => toast(message), toastError);
  return (
    <Notice tone={halted || failed ? 'warn' : nextAt ? 'success' : 'info'}>
      <p className="font-medium">
        {nextAt
          ? `Runs as ${user.name}, next on ${momentIn(timeZone, nextAt)} (${timeZone}).`
          : `Paused. ${halted ?? ''}`}
      </p>
      {lastAt && (
        <p>
          The run of {momentIn(timeZone, lastAt)} {endings[lastStatus ?? ''] ?? 'failed'}. {failed && alert}
        </p>
      )}
      <div className="mt-2 flex gap-2">
        {nextAt && (
          <Button
            size="sm"
            icon={Pause}
            onClick={() => end(api.schedules.pause.mutate({ documentId }), 'The schedule is paused.')}
          >
            Pause
          </Button>
        )}
        <Button
          size="sm"
          icon={Trash2}
          onClick={() => end(api.schedules.remove.mutate({ documentId }), 'The schedule is removed.')}
        >
          Remove
        </Button>
      </div>
    </Notice>
  );
}

function ScheduleForm({ documentId, form, schedule }: Stored & { documentId: string }) {
  const here = Intl.DateTimeFormat().resolvedOptions().timeZone;
  const [timing, setTiming] = useState({
    cron: schedule?.cron ?? '0 9 * * *',
    timeZone: schedule?.timeZone ?? here,
  });
  const [values, setValues] = useState(
    () => new Map(Object.entries(schedule ? withDefaults(form.params, schedule.params) : form.values)),
  );
  const [asked, setAsked] = useState<{ question: Confirmation; answer(yes: boolean): void }>();

  async function save(confirm?: string): Promise<void> {
    const request = { documentId, ...timing, params: Object.fromEntries(values), confirm };
    const { needsConfirmation: question } = await api.schedules.set.mutate(request);
    if (!question) {
      closeDialog();
      return toast('The schedule is set.');
    }
    const yes = await new Promise<boolean>((answer) => setAsked({ question, answer }));
    setAsked(undefined);
    if (yes) await save(question.token);
  }

  return (
    <>
      <Form
        submit={schedule && !schedule.nextAt ? 'Resume' : 'Save'}
        onSubmit={() => save()}
        onCancel={closeDialog}
      >
        {schedule && <Standing documentId={documentId} schedule={schedule} />}
        <TimingFields timing={timing} onChange={setTiming} />
        {form.params.length > 0 && (
          <fieldset aria-label="Parameters" className={`${fieldGrid} min-w-0 border-t pt-4`}>
            {form.params.map((param) => (
              <ParamField
                key={param.name}
                param={param}
                text={values.get(param.name)?.toString()}
                onType={(text) => setValues(new Map(values).set(param.name, text))}
              />
            ))}
          </fieldset>
        )}
      </Form>
      {asked && <ConfirmRun verb="Schedule" question={asked.question} onAnswer={asked.answer} />}
    </>
  );
}

export default function ScheduleDialog({ document }: { document: OpenDocument }) {
  const documentId = document.id;
  const query = trpc.schedules.get.useQuery({ documentId }, { gcTime: 0 });
  return (
    <Dialog
      title="Schedule"
      description="It runs from top to bottom with your rights, also while nobody has it open. Failures show on the home page."
      size="md"
      onClose={closeDialog}
    >
      <Loaded query={query}>{(stored) => <ScheduleForm documentId={documentId} {...stored} />}</Loaded>
    </Dialog>
  );
}
