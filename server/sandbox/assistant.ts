import { z } from 'zod';
import type { Box } from './box';
import { ask } from './follow';
import { drop, inTurn, type Lasting } from './lasting';
import type { Pool } from './pool';
import { readJsonReport } from './report';
import type { Completion, Help, Variable } from './types';

const variables = z.array(z.object({ name: z.string(), type: z.string(), summary: z.string() }));
const completions = z.array(
  z.object({ label: z.string(), kind: z.enum(['module', 'class', 'function', 'variable', 'keyword']) }),
);
const help = z.object({ signature: z.string(), documentation: z.string() });

/** The driver gives up by itself long before this, unless it is stuck in native code. */
const STUCK_MS = 30_000;

type Question = { op: string; before?: string; after?: string };

async function answer<T>(box: Box, question: Question, shape: z.ZodType<T>) {
  const timer = setTimeout(box.kill, STUCK_MS);
  const ending = await ask(box, question).catch(() => undefined);
  clearTimeout(timer);
  const alive = ending?.left === 'process';
  return { alive, value: alive ? await readJsonReport(box, 'answer', shape) : undefined };
}

/** Questions about a namespace. A spare Python answers for one that is busy or empty. */
export function createAssistant(pool: Pool) {
  const canAnswer = (lasting: Lasting) => lasting.spare && lasting.running === 0;

  function askNamespace<T>(
    lasting: Lasting,
    question: Question,
    shape: z.ZodType<T>,
  ): Promise<T | undefined> {
    return inTurn(lasting, async () => {
      if (!lasting.spare) return undefined;
      const { alive, value } = await answer(lasting.spare.box, question, shape);
      if (!alive) await drop(lasting, 'Python ended unexpectedly.');
      return value;
    });
  }

  async function askAbout<T>(
    lasting: Lasting,
    op: string,
    code: string,
    offset: number,
    shape: z.ZodType<T>,
  ) {
    const question = { op, before: code.slice(0, offset), after: code.slice(offset) };
    if (canAnswer(lasting)) return askNamespace(lasting, question, shape);
    const spare = await pool
      .take({ workspace: lasting.workspace, language: 'python' })
      .catch(() => undefined);
    if (!spare) return undefined;
    const reply = spare.ready.then(() => answer(spare.box, question, shape));
    // The answer may import modules, which the next script must not find loaded.
    const ending = reply.then(() => ask(spare.box, { op: 'exit' }));
    const reusable = (await ending.catch(() => undefined))?.left === 'server';
    if (reusable) pool.giveBack(spare);
    else void spare.box.dispose();
    return (await reply).value;
  }

  return {
    async variables(lasting: Lasting): Promise<Variable[]> {
      if (canAnswer(lasting))
        lasting.variables = (await askNamespace(lasting, { op: 'variables' }, variables)) ?? [];
      return lasting.variables;
    },
    complete: async (lasting: Lasting, code: string, offset: number): Promise<Completion[]> =>
      (await askAbout(lasting, 'complete', code, offset, completions)) ?? [],
    help: async (lasting: Lasting, code: string, offset: number): Promise<Help | null> =>
      (await askAbout(lasting, 'help', code, offset, help)) ?? null,
  };
}
