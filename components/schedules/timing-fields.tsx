import { keepPreviousData } from '@tanstack/react-query';
import { useId } from 'react';
import { type Inputs, trpc } from '@/components/api/client';
import { Field, Input, Select } from '@/components/ui/input';

type Timing = Inputs['schedules']['preview'];

/** The last three fields of each cron expression that has a time of day. */
const days = {
  '* * *': 'Every day',
  '* * 1-5': 'Monday to Friday',
  '* * 1': 'Every Monday',
  '1 * *': 'The first of each month',
};
const HOURLY = '0 * * * *';

export function momentIn(timeZone: string, iso: string): string {
  const parts = {
    weekday: 'short',
    day: 'numeric',
    month: 'short',
    hour: 'numeric',
    minute: '2-digit',
  } as const;
  const year = new Date(iso).getFullYear() === new Date().getFullYear() ? undefined : 'numeric';
  return new Date(iso).toLocaleString(undefined, { ...parts, year, timeZone });
}

export function TimingFields({ timing, onChange }: { timing: Timing; onChange(timing: Timing): void }) {
  const { cron, timeZone } = timing;
  const zones = useId();
  const preview = trpc.schedules.preview.useQuery(timing, { placeholderData: keepPreviousData });
  const [, minute = '0', hour = '9', day = ''] = /^(\d\d?) (\d\d?) (.+)$/.exec(cron) ?? [];
  const hasTime = Object.hasOwn(days, day);
  const setCron = (typed: string) => onChange({ timeZone, cron: typed });
  const coming = preview.data?.next.map((time) => momentIn(preview.data.timeZone, time)).join(' · ');

  return (
    <div className="grid grid-cols-2 gap-3">
      <Field label="Repeat">
        <Select
          value={hasTime ? day : cron === HOURLY ? HOURLY : ''}
          onChange={({ target: { value } }) =>
            setCron(value === HOURLY ? HOURLY : `${minute} ${hour} ${value}`)
          }
        >
          <option value={HOURLY}>Every hour</option>
          {Object.entries(days).map(([value, label]) => (
            <option key={value} value={value}>
              {label}
            </option>
          ))}
          <option value="" disabled>
            As the cron expression says
          </option>
        </Select>
      </Field>
      <Field label="At">
        <Input
          type="time"
          disabled={!day}
          value={day ? `${hour.padStart(2, '0')}:${minute.padStart(2, '0')}` : ''}
          onChange={({ target: { value } }) =>
            value && setCron(`${value.split(':').reverse().map(Number).join(' ')} ${day}`)
          }
        />
      </Field>
      <Field label="Cron expression">
        <Input
          required
          className="font-mono"
          autoComplete="off"
          value={cron}
          onChange={({ target }) => setCron(target.value)}
        />
      </Field>
      <Field label="Time zone">
        <Input
          required
          list={zones}
          autoComplete="off"
          value={timeZone}
          onChange={({ target }) => onChange({ cron, timeZone: target.value })}
        />
      </Field>
      <datalist id={zones}>
        {Intl.supportedValuesOf('timeZone').map((zone) => (
          <option key={zone} value={zone} />
        ))}
      </datalist>
      <div role="status" className="col-span-full min-h-9 text-muted text-xs/4.5">
        {preview.error ? (
          <span className="text-danger">{preview.error.message}</span>
        ) : (
          preview.data && (
            <>
              <div className="text-ink">{preview.data.words}</div>
              Next: {coming}
            </>
          )
        )}
      </div>
    </div>
  );
}
