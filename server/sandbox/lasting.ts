import type { Spare } from './pool';
import type { Variable } from './types';

/** What the server knows of one namespace. */
export interface Lasting {
  workspace: string;
  /** The box that holds the variables. */
  spare?: Spare;
  /** Whether its fork server may serve others afterwards. */
  shareable: boolean;
  /** What its scripts imported, to be loaded ahead after a restart. */
  libraries: Set<string>;
  running: number;
  usedAt: number;
  dropped?: { reason: string; at: number };
  variables: Variable[];
  /** Python takes one request at a time. */
  turn: Promise<unknown>;
}

export function inTurn<T>(lasting: Lasting, work: () => Promise<T>): Promise<T> {
  const result = lasting.turn.then(work);
  lasting.turn = result.catch(() => {});
  return result;
}

export function emptyNamespace(workspace: string): Lasting {
  return {
    workspace,
    shareable: true,
    libraries: new Set(),
    running: 0,
    usedAt: 0,
    variables: [],
    turn: Promise.resolve(),
  };
}

/** Ends its Python. Without a reason, the namespace is simply empty again. */
export async function drop(lasting: Lasting, reason?: string): Promise<void> {
  const { spare } = lasting;
  if (!spare) return;
  lasting.spare = undefined;
  lasting.variables = [];
  lasting.dropped = reason ? { reason, at: Date.now() } : undefined;
  await spare.box.dispose();
}
