import { messageOf } from '@/lib/errors';
import type { ParamValues } from '@/lib/params/types';
import type { FinalStatus } from '@/lib/runs/types';
import type { Sandbox } from '@/server/sandbox/types';
import type { Mask } from './mask';
import type { Backend } from './targets/types';
import type { RunRequest } from './types';

/** What provisioning has to work with. */
export interface Step {
  request: RunRequest;
  params: ParamValues;
  /** Every secret that the manifest names, by name. */
  secrets: Map<string, string>;
  mask: Mask;
  fetch: Sandbox['fetch'];
  /** Adds to the log of the step or task, and to the live tail. */
  print(output: Uint8Array | string): void;
}

/** What imports, tasks and exports have to work with. */
export interface Context extends Step {
  backend: Backend;
}

/** Ends a step with the status of the program that it ran, which may be a timeout rather than a failure. */
export class StepFailure extends Error {
  constructor(
    readonly status: FinalStatus,
    message: string,
  ) {
    super(message);
  }
}

/** How a run or task ends when one of its steps has thrown. */
export function endingOf(error: unknown, signal: AbortSignal): { status: FinalStatus; error: string } {
  if (signal.aborted) return { status: 'cancelled', error: 'Stopped.' };
  return { status: error instanceof StepFailure ? error.status : 'failure', error: messageOf(error) };
}
