import { describeUsage, subjectOf } from '@/lib/agents/describe';
import type { Usage } from '@/lib/agents/types';
import { Refusal } from '@/lib/errors';
import { type Context, StepFailure } from '../context';
import type { BackendJob } from '../targets/types';
import type { Turn } from './turn';
import type { AgentHost, Session } from './types';

export function agentsOf({ request }: Context): AgentHost {
  if (!request.host.agents) throw new Refusal('bad_input', 'Language models cannot be used here.');
  return request.host.agents;
}

export function sessionOf({ request }: Pick<Context, 'request'>): Session | null {
  const { session } = request.manifest;
  return session?.enabled ? { name: session.name } : null;
}

export function hasSession(context: Pick<Context, 'request'>): boolean {
  return sessionOf(context) !== null || context.request.host.agents?.hasSession === true;
}

/** `clean: true` holds for a run, however many turns it has. */
export async function cleanSession(context: Context): Promise<void> {
  const session = sessionOf(context);
  if (session && context.request.manifest.session?.clean) await context.request.host.agents?.forget(session);
}

/** `work` gets a signal that ends at Stop and at the deadline. */
export async function withinDeadline<T>(
  { signal, deadlineSeconds }: Pick<BackendJob, 'signal' | 'deadlineSeconds'>,
  work: (signal: AbortSignal) => Promise<T>,
): Promise<T> {
  const late = new AbortController();
  const timer = deadlineSeconds > 0 ? setTimeout(() => late.abort(), deadlineSeconds * 1000) : undefined;
  try {
    return await work(AbortSignal.any([signal, late.signal]));
  } catch (error) {
    if (!late.signal.aborted) throw error;
    throw new StepFailure('timed_out', `There was no answer within ${deadlineSeconds} s.`);
  } finally {
    clearTimeout(timer);
  }
}

/** Writes a model's text and doings to a task's log. */
export function createNarrator(print: (text: string) => void) {
  let midLine = false;
  function line(text: string): void {
    print(`${midLine ? '\n' : ''}${text}\n`);
    midLine = false;
  }
  const onProgress: Turn['onProgress'] = (progress) => {
    if (progress.type === 'call') line(`→ ${progress.call.name} ${subjectOf(progress.call)}`.trimEnd());
    else if (progress.type === 'retry') line(`[${progress.reason}]`);
    else if (progress.type === 'shortened')
      line("[Earlier messages are left out to fit the model's window.]");
    else if (progress.text) {
      print(progress.text);
      midLine = !progress.text.endsWith('\n');
    }
  };
  return { line, onProgress, usage: (usage: Usage | undefined) => line(describeUsage(usage)) };
}
