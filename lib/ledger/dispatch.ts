/** Which roles a workflow may hand work to, and what each worker is given. */
import { z } from 'zod';
import { Refusal } from '@/lib/errors';
import { cleanPath } from './paths';

export const BUILT_IN_OWNER = 'damogran';
export const ISOLATED_WORKER = `${BUILT_IN_OWNER}/isolated-worker`;

const identity = z
  .string()
  .refine(
    (name) => name !== '.' && cleanPath(name) === name && !/[*?\n]/.test(name),
    'must be name or app/name',
  );

export const dispatchSchema = z
  .strictObject({
    roles: z.array(identity).default([]),
    isolated: z.boolean().default(false),
    inline_workers: z.boolean().default(false),
  })
  .refine(({ isolated, inline_workers }) => isolated || !inline_workers, {
    path: ['inline_workers'],
    message: 'needs "isolated: true"',
  });
export type Dispatch = z.infer<typeof dispatchSchema>;

export interface Role {
  owner: string;
  name: string;
  version: string;
  /** The canonical text, prompt included. */
  body: string;
}

export interface Registry {
  /** Whose roles a bare name means. */
  owner: string;
  /** The other owners that the workflow cannot do without. */
  needs: readonly string[];
  roles: readonly Role[];
}

export function identityOf({ owner, name }: Role): string {
  return `${owner}/${name}`;
}

function qualified(name: string, registry: Registry): string {
  return name.includes('/') ? name : `${registry.owner}/${name}`;
}

function declared({ roles, inline_workers }: Dispatch): string[] {
  return inline_workers ? [...roles, ISOLATED_WORKER] : roles;
}

/** The role, or why there is none. */
function lookUp(name: string, registry: Registry): Role | string {
  const full = qualified(name, registry);
  const owner = full.slice(0, full.lastIndexOf('/'));
  if (owner !== registry.owner && !registry.needs.includes(owner)) {
    return `The role "${name}" belongs to "${owner}", which is not declared as needed.`;
  }
  return registry.roles.find((role) => identityOf(role) === full) ?? `There is no role "${name}".`;
}

export function dispatchProblems(dispatch: Dispatch, registry: Registry): string[] {
  return declared(dispatch)
    .map((name) => lookUp(name, registry))
    .filter((found) => typeof found === 'string');
}

export function bindRole(dispatch: Dispatch, registry: Registry, name: string): Role {
  const full =
    name === 'isolated-worker' && dispatch.inline_workers ? ISOLATED_WORKER : qualified(name, registry);
  if (!declared(dispatch).some((listed) => qualified(listed, registry) === full)) {
    throw new Refusal('forbidden', `The role "${name}" is not listed in dispatch.roles.`);
  }
  if (full === ISOLATED_WORKER && !dispatch.isolated) {
    throw new Refusal('bad_input', `The role "${name}" needs "isolated: true".`);
  }
  const found = lookUp(full, registry);
  if (typeof found === 'string') throw new Refusal('not_found', found);
  return found;
}

export interface Assignment<Message> {
  role: string;
  task: string;
  /** What the worker's report must hold. */
  report: string;
  conversation: readonly Message[];
}

/** All that a worker gets to see. */
export function briefWorker<Message>(
  dispatch: Dispatch,
  registry: Registry,
  { role, task, report, conversation }: Assignment<Message>,
): Omit<Assignment<Message>, 'role'> & { role: Role } {
  const bound = bindRole(dispatch, registry, role);
  if (!task.trim() || !report.trim()) {
    throw new Refusal('bad_input', `The role "${role}" needs a task, and a description of its report.`);
  }
  return { role: bound, task, report, conversation: dispatch.isolated ? [] : conversation };
}
