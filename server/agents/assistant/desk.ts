import type { AssistantNews } from '@/lib/agents/types';
import { Refusal } from '@/lib/errors';
import type { Person } from '@/server/access/actor';
import { newId } from '@/server/db/ids';
import type { Address } from '../conversations';

/** What goes on between one person and the assistant beside one document, from a message until all is done. */
export interface Desk {
  person: Person;
  documentId: string;
  address: Address;
  /** The block that was selected with the latest message. */
  blockId?: string;
  stopper: AbortController;
  /** Turns that are running or queued. */
  turns: number;
  /** Turns since the person last spoke. */
  wakeUps: number;
  /** Every turn and every wait for a run. The desk is cleared away when there is none. */
  jobs: Set<Promise<void>>;
  draft: string;
  question: (NonNullable<AssistantNews['question']> & { settle(allowed: boolean): void }) | null;
  changed(): void;
}

/** Shows a question and waits for the person. */
export async function askLeave(desk: Desk, wish: string, signal: AbortSignal): Promise<void> {
  signal.throwIfAborted();
  const allowed = await new Promise<boolean>((resolve) => {
    const giveUp = (): void => settle(false);
    function settle(answer: boolean): void {
      signal.removeEventListener('abort', giveUp);
      desk.question = null;
      desk.changed();
      resolve(answer);
    }
    signal.addEventListener('abort', giveUp);
    desk.question = { id: newId(), text: `The assistant wants to ${wish.replace(/\.?$/, '.')}`, settle };
    desk.changed();
  });
  if (!allowed) throw new Refusal('forbidden', 'The person did not allow this. Do not try it another way.');
}
