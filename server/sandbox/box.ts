import { createHash, randomBytes } from 'node:crypto';
import { mkdir } from 'node:fs/promises';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { createWorkspace } from './files';
import { removeTree } from './folders';
import type { Launcher } from './launcher';
import { type Message, splitMessages } from './messages';
import type { Places, View, Walls } from './walls';

/** One driver and all that it starts, which live and die together. */
export interface Box {
  /** The host folder in which the driver leaves files. Tasks can write there, so read it through ./files. */
  job: string;
  view: View;
  /** The host's id of the box's first process, while it is confined and alive. */
  pid?: number;
  /** Its driver is gone. */
  ended: boolean;
  /** Settles when every process is gone. */
  exited: Promise<void>;
  send(text: string): void;
  endInput(): void;
  /** The next piece of printed text or message, or nothing at the end. */
  next(): Promise<Buffer | Message | undefined>;
  interrupt(): void;
  kill(): void;
  /** Kills it and frees what it holds. */
  dispose(): Promise<void>;
  disposed: Promise<void>;
}

export interface Site {
  launcher: Launcher;
  walls: Walls;
  runtime: string;
}

export type Start = (view: View, mark: string) => { argv: string[]; env: Record<string, string> };

export function cacheFolder(runtime: string, workspace: string): string {
  return join(runtime, `cache-${createHash('sha256').update(workspace).digest('hex').slice(0, 24)}`);
}

const [FLOOD_CHUNKS, LARGE_CHUNK_BYTES, GATHER_MS] = [50, 32 * 1024, 5];

async function* untilReset(socket: AsyncIterable<Buffer>): AsyncGenerator<Buffer> {
  let [inARow, lastAt] = [0, 0];
  try {
    for await (const chunk of socket) {
      inARow = performance.now() - lastAt < 1 ? inARow + 1 : 0;
      yield chunk;
      // Waking for each line of a flood slows the task and the server alike, so let lines gather.
      if (inARow > FLOOD_CHUNKS && chunk.length < LARGE_CHUNK_BYTES) await sleep(GATHER_MS);
      lastAt = performance.now();
    }
  } catch {
    // A killed box resets its socket, which is just another way to end.
  }
}

export async function startBox(
  { launcher, walls, runtime }: Site,
  workspace: string,
  start: Start,
): Promise<Box> {
  const id = randomBytes(12).toString('hex');
  const places: Places = {
    workspace,
    temporary: join(runtime, `tmp-${id}`),
    job: join(runtime, `job-${id}`),
    cache: cacheFolder(runtime, workspace),
  };
  const mark = `\x1e${id}`;
  const view = walls.view(places);
  const { argv, env } = start(view, mark);
  // Without walls a task is the server's own user, and pip distrusts a home folder that is somebody else's.
  const make = (folder: string) =>
    walls.confined ? createWorkspace(folder) : mkdir(folder, { recursive: true });
  await Promise.all([places.temporary, places.job, places.cache].map(make));
  const entrance = await walls.openEntrance?.();
  const { status, io } = await launcher
    .launch(walls.around(places, mark, argv, entrance), env, workspace)
    .catch((error) => {
      entrance?.close();
      throw error;
    });
  const pieces = splitMessages(untilReset(io), mark);

  let said = '';
  let release = () => {};
  const box: Box = {
    job: places.job,
    view,
    ended: false,
    exited: new Promise((resolve) => {
      status.on('data', (bytes) => {
        // bubblewrap speaks before any task can, so the first id is always its own.
        said = (said + bytes).slice(0, 2000);
        box.ended ||= said.includes('ended');
        box.pid ??= walls.confined
          ? Number(/^\{\s*"child-pid": (\d+)\D/.exec(said)?.[1]) || undefined
          : undefined;
      });
      status.on('end', () => status.destroy());
      status.on('close', () => {
        box.ended = true;
        resolve();
      });
    }),
    send: (text) => void io.write(text),
    endInput: () => void io.end(),
    next: async () => (await pieces.next()).value,
    interrupt: () => void status.write('!'),
    kill() {
      // Ending the line works from the box's first moment. The signal also works if a task has frozen its init.
      status.end();
      const insist = setTimeout(() => {
        try {
          if (box.pid) process.kill(box.pid, 'SIGKILL');
        } catch {
          // It ended just now.
        }
      }, 1000);
      void box.exited.then(() => clearTimeout(insist));
    },
    dispose() {
      release();
      return box.disposed;
    },
    disposed: new Promise<void>((resolve) => {
      release = resolve;
    }).then(async () => {
      box.kill();
      io.destroy();
      entrance?.close();
      await box.exited;
      await Promise.allSettled([removeTree(places.temporary), removeTree(places.job)]);
    }),
  };
  return box;
}
