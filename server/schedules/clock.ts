import { storable } from '@/lib/storable';
import { personFields } from '@/server/access/actor';
import { type Due, type Outcome, runOnce, type ScheduleDeps } from './run-once';
import { nextTimes } from './timing';

/** Cron counts in minutes. Looking at each whole one also holds when the machine sleeps or its clock is set. */
const MINUTE_MS = 60_000;
const ALERT_CHARACTERS = 1000;

const interrupted = { status: 'interrupted', error: 'The server stopped during the run.' } as const;

function changesFor(outcome: Outcome) {
  const alert = (text: string) => ({
    alert: storable(text.slice(0, ALERT_CHARACTERS)),
    alertAt: new Date(),
  });
  if ('halted' in outcome)
    return {
      nextAt: null,
      halted: storable(outcome.halted),
      lastAt: null,
      lastStatus: null,
      ...alert(outcome.halted),
    };
  const { status, error = interrupted.error } = outcome;
  // A run that a person stopped is no news to anybody.
  return { lastStatus: status, ...(status !== 'success' && status !== 'cancelled' && alert(error)) };
}

/** Starts what is due. The next time is in the database, so a time that the server missed is made up for, once. */
export async function startClock(deps: ScheduleDeps) {
  const { db, log } = deps;
  const running = new Map<string, Promise<void>>();
  const logFailure = (error: unknown) => log.error({ err: error }, 'a schedule could not run');
  let looking = Promise.resolve();
  let timer: NodeJS.Timeout | undefined;
  let closed = false;

  async function run(due: Due): Promise<void> {
    const { documentId } = due;
    const outcome = await runOnce(deps, due).catch((error: unknown): Outcome => {
      logFailure(error);
      return { status: 'failure', error: 'The server could not start the run. Its log says why.' };
    });
    await db.schedule.updateMany({ where: { documentId }, data: changesFor(outcome) });
  }

  async function startDue(now: Date): Promise<void> {
    const schedules = await db.schedule.findMany({
      where: { nextAt: { lte: now } },
      include: { user: { select: personFields }, document: { select: { trashId: true } } },
    });
    for (const schedule of schedules) {
      if (closed) return;
      const { documentId, nextAt } = schedule;
      const starts = !running.has(documentId) && schedule.document.trashId === '';
      // Nothing matches if a person has paused or changed it since it was read.
      const { count } = await db.schedule.updateMany({
        where: { documentId, nextAt },
        data: { nextAt: nextTimes(schedule, now)[0], ...(starts && { lastAt: now, lastStatus: 'running' }) },
      });
      if (!starts || count === 0) continue;
      const done = run(schedule).catch(logFailure);
      running.set(
        documentId,
        done.then(() => void running.delete(documentId)),
      );
    }
  }

  /** Resolves when all that is due has been started. */
  function look(now: Date): Promise<void> {
    looking = looking.then(() => startDue(now)).catch(logFailure);
    return looking;
  }

  function tick(): void {
    void look(new Date());
    timer = setTimeout(tick, MINUTE_MS - (Date.now() % MINUTE_MS)).unref();
  }

  await db.schedule.updateMany({ where: { lastStatus: 'running' }, data: changesFor(interrupted) });
  tick();

  return {
    look,
    /** Resolves when the runs have ended, which it does not bring about. */
    async close(): Promise<void> {
      closed = true;
      clearTimeout(timer);
      await looking;
      await Promise.all(running.values());
    },
  };
}
