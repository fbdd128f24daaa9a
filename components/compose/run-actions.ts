import { api } from '@/components/api/client';
import { toastError } from '@/components/ui/toast';
import { type Confirmation, isActive } from '@/lib/runs/types';
import type { Board } from './board';

export interface RunActions {
  start(blockId: string, until?: boolean): void;
  stop(blockId: string): void;
  /** Without a block, all of them. */
  clear(blockId?: string): void;
}

interface Deps {
  documentId: string;
  board: Board;
  sent(): Promise<void>;
  isSent(): boolean;
  confirm(question: Confirmation): Promise<boolean>;
}

export function createRunActions({ documentId, board, sent, isSent, confirm }: Deps): RunActions {
  /** Stop works before the server has answered: the request is dropped, or its run is cancelled on arrival. */
  const requests = new Map<string, { stopped: boolean; runId?: string }>();

  async function start(blockId: string, until?: boolean): Promise<void> {
    const request: { stopped: boolean; runId?: string } = { stopped: false };
    requests.set(blockId, request);
    const params = board.typed.get();
    board.update(blockId, { starting: true });
    try {
      // Without a wait the request leaves within the key press, and the server works while the caret moves on.
      if (!isSent()) await sent();
      for (let token: string | undefined; !request.stopped && !request.runId; ) {
        const answer = await api.runs.start.mutate({ documentId, blockId, until, params, confirm: token });
        if ('runId' in answer) request.runId = answer.runId;
        else if (await confirm(answer.needsConfirmation)) token = answer.needsConfirmation.token;
        else request.stopped = true;
      }
      if (request.stopped && request.runId) await api.runs.cancel.mutate({ runId: request.runId });
    } finally {
      // A single run stays "starting" until it is heard of. Run All Until may never reach its last block.
      const isLatest = requests.get(blockId) === request;
      if (isLatest && (until || !request.runId)) board.update(blockId, { starting: false });
    }
  }

  async function stop(blockId: string): Promise<void> {
    const { starting, run, turn } = board.block(blockId).get();
    const request = starting ? requests.get(blockId) : undefined;
    if (request) request.stopped = true;
    board.update(blockId, { starting: false });
    const ids = [turn?.pageRunId, request?.runId, run && isActive(run.status) ? run.id : undefined];
    for (const runId of ids) if (runId) await api.runs.cancel.mutate({ runId });
  }

  return {
    start: (blockId, until) => void start(blockId, until).catch(toastError),
    stop: (blockId) => void stop(blockId).catch(toastError),
    clear: (blockId) => void api.runs.clear.mutate({ documentId, blockId }).catch(toastError),
  };
}
