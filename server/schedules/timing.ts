import { Cron } from 'croner';
import { Refusal } from '@/lib/errors';

export interface Timing {
  cron: string;
  timeZone: string;
}

const FIELDS = 'It has five fields: minute, hour, day of the month, month and day of the week.';

/** With this rule "30 2,14 * * *" also runs once on the nights that the clocks change. */
const options = { mode: '5-part', fixedTimeRule: 'no-wildcard' } as const;

function cronOf({ cron, timeZone }: Timing): Cron {
  try {
    new Intl.DateTimeFormat('en', { timeZone });
  } catch {
    throw new Refusal('bad_input', `"${timeZone}" is not a time zone. Use a name such as Europe/Berlin.`);
  }
  const refuse = (reason: string) =>
    new Refusal('bad_input', `"${cron}" is not a cron expression. ${reason}`);
  // The library would take text with a colon for a single date.
  if (cron.includes(':') || !/^(@\w+|\S+(\s+\S+){4})$/.test(cron)) throw refuse(FIELDS);
  const checked = Cron.validate(cron, options);
  if (!checked.valid) throw refuse(checked.message.replace(/^CronPattern: /, ''));
  return new Cron(cron, { ...options, timezone: timeZone });
}

/** Refuses a timing that cannot be read, or that never comes. */
export function nextTimes(timing: Timing, after: Date, count = 1): [Date, ...Date[]] {
  const [first, ...rest] = cronOf(timing).nextRuns(count, after);
  if (!first) throw new Refusal('bad_input', `"${timing.cron}" names a day that never comes.`);
  return [first, ...rest];
}

/** Such as "At 09:00, on Monday". */
export function inWords(timing: Timing): string {
  return cronOf(timing).describe() ?? timing.cron;
}
