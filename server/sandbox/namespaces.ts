import { totalmem } from 'node:os';
import { limits } from '@/lib/limits';
import { createAssistant } from './assistant';
import type { Box } from './box';
import { ask, type Ending, follow } from './follow';
import { librariesOf, python } from './languages/python';
import { drop, emptyNamespace, inTurn, type Lasting } from './lasting';
import { pastMemoryCap } from './memory';
import type { Pool, Spare } from './pool';
import { attempt, envOf, exitOf, needsOwnBox, recycle, runInSpare } from './run';
import type { Stopping } from './stopping';
import type { Exit, Namespace, Script } from './types';

const GRACE_MS = 3000;
/** How long a page can still learn why its variables are gone. */
const REMEMBERED_MS = 7 * 24 * 3_600_000;

/** Interrupts, once more in case the first came too early, and then kills. Returns how to call it off. */
function interruptOnStop(box: Box, stopping: Stopping): () => void {
  const timers: NodeJS.Timeout[] = [];
  stopping.by(() => {
    box.interrupt();
    timers.push(setTimeout(box.interrupt, GRACE_MS / 2), setTimeout(box.kill, GRACE_MS));
  });
  return () => {
    stopping.by(undefined);
    timers.forEach(clearTimeout);
  };
}

export function createNamespaces(pool: Pool) {
  const all = new Map<string, Lasting>();
  const assistant = createAssistant(pool);
  const keyOf = (workspace: string, name: string) => JSON.stringify([workspace, name]);

  async function execute(lasting: Lasting, script: Script, stopping: Stopping): Promise<Exit> {
    let callOff = () => {};
    const begin = (spare: Spare) => {
      callOff();
      Object.assign(lasting, { spare, dropped: undefined });
      callOff = interruptOnStop(spare.box, stopping);
    };
    let spare = lasting.spare;
    let ending: Ending;
    try {
      if (spare && !spare.box.ended) {
        begin(spare);
        python.begin(spare.box, script, envOf(script));
        ending = await follow(spare.box, script);
      } else {
        void spare?.box.dispose();
        lasting.shareable = !needsOwnBox(script);
        ({ spare, ending } = await runInSpare(pool, script, stopping, begin));
      }
    } catch (error) {
      await drop(lasting, 'A result could not be kept, so Python was stopped.');
      throw error;
    } finally {
      callOff();
    }
    if (lasting.spare !== spare) {
      await spare.box.dispose();
      return stopping.exit ?? { status: 'cancelled', error: 'Python was restarted.' };
    }
    const exit = stopping.exit ?? (await exitOf(spare.box, script, ending));
    if (ending.left !== 'process') {
      await drop(
        lasting,
        stopping.exit
          ? 'The block did not react to Stop, so Python was killed.'
          : `Python ended. ${exit.error ?? ''}`.trim(),
      );
    }
    return exit;
  }

  /** Ending only the child keeps the fork server's libraries, so that the next first block is quick. */
  async function restart(lasting: Lasting): Promise<void> {
    lasting.dropped = undefined;
    if (lasting.running > 0) return drop(lasting);
    await inTurn(lasting, async () => {
      const { spare } = lasting;
      if (!spare) return;
      Object.assign(lasting, { spare: undefined, variables: [] });
      const timer = setTimeout(spare.box.kill, GRACE_MS);
      const ending = await ask(spare.box, { op: 'exit' }).catch(() => undefined);
      clearTimeout(timer);
      recycle(pool, spare, ending?.left === 'server' && lasting.shareable);
      pool.prepare(spare.kind, [...lasting.libraries]);
    });
  }

  return {
    run(script: Script, name: string): Promise<Exit> {
      const lasting = all.get(keyOf(script.workspace, name)) ?? emptyNamespace(script.workspace);
      all.set(keyOf(script.workspace, name), lasting);
      for (const library of librariesOf(script.code)) lasting.libraries.add(library);
      lasting.running++;
      const work = () => attempt(script, (stopping) => execute(lasting, script, stopping));
      return inTurn(lasting, work).finally(() => {
        lasting.running--;
        lasting.usedAt = Date.now();
      });
    },

    open(workspace: string, name: string): Namespace {
      const current = () => all.get(keyOf(workspace, name)) ?? emptyNamespace(workspace);
      return {
        status() {
          const lasting = current();
          if (lasting.running > 0) return { state: 'busy' };
          if (lasting.spare?.box.ended) void drop(lasting, 'Python ended unexpectedly.');
          return lasting.dropped
            ? { state: 'dropped', ...lasting.dropped }
            : { state: lasting.spare ? 'idle' : 'empty' };
        },
        restart: () => restart(current()),
        variables: () => assistant.variables(current()),
        complete: (code, offset) => assistant.complete(current(), code, offset),
        help: (code, offset) => assistant.help(current(), code, offset),
      };
    },

    async forget(workspace: string): Promise<void> {
      const own = [...all.values()].filter((lasting) => lasting.workspace === workspace);
      await Promise.all(
        own.map((lasting) => drop(lasting, 'The workspace was cleared, or its packages changed.')),
      );
    },

    async sweep(now = Date.now(), cap = totalmem() * limits.variablesMemoryShare): Promise<void> {
      const idleMs = limits.variablesIdleHours * 3_600_000;
      for (const [key, { spare, running, usedAt }] of all) {
        if (!spare && running === 0 && now - usedAt > REMEMBERED_MS) all.delete(key);
      }
      const idle = [];
      for (const lasting of [...all.values()].sort((a, b) => b.usedAt - a.usedAt)) {
        if (lasting.running > 0 || !lasting.spare) continue;
        if (now - lasting.usedAt < idleMs) idle.push({ lasting, box: lasting.spare.box });
        else await drop(lasting, `No block ran for ${limits.variablesIdleHours} hours.`);
      }
      for (const { lasting } of await pastMemoryCap(idle, cap)) {
        if (lasting.running === 0) await drop(lasting, 'The server needed the memory for pages in use.');
      }
    },
  };
}
