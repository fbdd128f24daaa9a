import { createInterface } from 'node:readline/promises';
import { Refusal } from '@/lib/errors';
import { limits } from '@/lib/limits';
import { createQueues } from '@/server/runner/queue';
import type { Asker } from '@/server/runner/targets/remote';
import { allows, type Rules } from './rules';

export interface Wish {
  command: string;
  /** The names of the variables that it would be given. */
  variables: string[];
  folder: string;
}

/** Resolves when the command may run. */
export type Approve = (wish: Wish, asker: Asker) => Promise<void>;

/** Control characters could rewrite what the terminal shows, and so hide a part of the command. */
export function visible(text: string): string {
  return text.replace(/[^\P{C}\n\t]/gu, (character) => `\\u{${character.codePointAt(0)?.toString(16)}}`);
}

function describe({ command, variables, folder }: Wish, { author }: Asker): string {
  const who = author ? `${author.name} <${author.email}>` : 'Somebody';
  const given = variables.length > 0 ? `, with ${variables.join(', ')} set` : '';
  const lines = command.replace(/\n+$/, '').split('\n');
  const quoted = lines.map((line) => `  | ${line}`).join('\n');
  const length = lines.length > 1 ? `\n(${lines.length} lines, ${command.length} characters)` : '';
  return visible(`${`${who}, in ${folder}${given}:`.replaceAll('\n', ' ')}\n${quoted}${length}`);
}

export function createApproval(rules: Rules, say: (line: string) => void): Approve {
  const queues = createQueues();
  // It listens all the time, so that what was typed before a question cannot pass for its answer.
  const terminal = process.stdin.isTTY
    ? createInterface({ input: process.stdin, output: process.stdout, terminal: false })
    : null;

  async function ask(description: string, signal: AbortSignal): Promise<boolean> {
    say(description);
    const patience = new AbortController();
    const giveUp = () => patience.abort();
    const timer = setTimeout(giveUp, limits.approvalSeconds * 1000);
    signal.addEventListener('abort', giveUp);
    try {
      const answer = await terminal?.question('Run it? [y/N] ', { signal: patience.signal });
      return /^y(es)?$/i.test(answer?.trim() ?? '');
    } catch {
      say('\nThe question is withdrawn.');
      throw new Refusal('forbidden', "The machine's owner did not answer.");
    } finally {
      clearTimeout(timer);
      signal.removeEventListener('abort', giveUp);
    }
  }

  return async (wish, asker) => {
    const description = describe(wish, asker);
    if (allows(rules, wish.command, wish.variables)) return say(`Allowed for ${description}`);
    if (!terminal) {
      say(`Refused for ${description}`);
      const option = allows(rules, wish.command, [])
        ? `--allow-env for ${wish.variables.join(', ')}`
        : '--allow, or add a rule to permissions.yaml';
      throw new Refusal(
        'forbidden',
        `The machine does not allow this command, and has no terminal to ask in. Its owner can connect with ${option}.`,
      );
    }
    asker.onOutput(Buffer.from("Waiting for approval in the machine's terminal…\n"));
    const approved = await queues.inTurn('terminal', () => ask(description, asker.signal), asker.signal);
    if (!approved) throw new Refusal('forbidden', "The machine's owner declined this command.");
  };
}
