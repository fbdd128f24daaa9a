import { z } from 'zod';
import { messageOf } from '@/lib/errors';
import type { Box } from './box';
import { openFile, removeFile } from './files';
import { readJsonReport } from './report';
import type { Script } from './types';

export interface Ending {
  /** Missing when the box ended without a word from its driver. */
  code?: number;
  /** What is still there: the same process, a fork server that is ready for more, or nothing. */
  left: 'process' | 'server' | 'nothing';
  stale?: boolean;
  lastOutput: string;
}

type Listener = Partial<Pick<Script, 'onOutput' | 'onResult' | 'tools'>>;

const LAST_OUTPUT_BYTES = 2000;

async function deliver(box: Box, mime: string, name: string, { onResult }: Listener): Promise<void> {
  const file = await openFile(box.job, name);
  const content = file.createReadStream();
  try {
    await onResult?.({ mime, content });
  } finally {
    content.destroy();
    await removeFile(box.job, name);
  }
}

async function answer(box: Box, { tools }: Listener): Promise<string> {
  try {
    const call = await readJsonReport(box, 'call', z.object({ name: z.string(), input: z.unknown() }));
    if (!call || !tools?.names.includes(call.name)) throw new Error('There is no such tool.');
    return JSON.stringify({ value: await tools.call(call.name, call.input) });
  } catch (error) {
    return JSON.stringify({ error: messageOf(error) });
  }
}

/** Passes on all that a box says, until its current request ends. */
export async function follow(box: Box, listener: Listener = {}): Promise<Ending> {
  let code: number | undefined;
  let last: Buffer = Buffer.alloc(0);
  for (let piece = await box.next(); piece; piece = await box.next()) {
    if (Buffer.isBuffer(piece)) {
      listener.onOutput?.(piece);
      last = Buffer.concat([last, piece.subarray(-LAST_OUTPUT_BYTES)]).subarray(-LAST_OUTPUT_BYTES);
    } else if (piece.type === 'result') {
      await deliver(box, piece.mime, piece.file, listener);
    } else if (piece.type === 'call') {
      // Not awaited, so that a slow tool cannot hold up Stop.
      void answer(box, listener).then((text) => box.send(`${text}\n`));
    } else if (piece.type === 'exit') {
      code = piece.code;
      break;
    } else if (piece.type === 'stale') {
      return { left: 'process', stale: true, lastOutput: '' };
    } else {
      return {
        code: piece.code,
        left: piece.sameProcess ? 'process' : 'server',
        lastOutput: last.toString(),
      };
    }
  }
  box.kill();
  await box.exited;
  return { code, left: 'nothing', lastOutput: last.toString() };
}

/** One request to Python that runs no script. */
export function ask(box: Box, request: { op: string; [field: string]: unknown }): Promise<Ending> {
  box.send(`${JSON.stringify(request)}\n`);
  return follow(box);
}
