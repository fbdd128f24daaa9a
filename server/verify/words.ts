/** The record's findings, in the words of a page. */
import { gateStatusOf } from '@/lib/ledger/gates';
import { isObject } from '@/lib/ledger/json';
import { openItems } from '@/lib/ledger/validate';
import type { Changes, Work } from '@/lib/ledger/work';
import type { Details } from './types';

const NAMED = 10;

export function detailsOf(holder: { details?: unknown } | null | undefined): Details & { log?: string } {
  return isObject(holder?.details) ? holder.details : {};
}

function sentence(path: string, how: string, namesFiles: boolean): string {
  const [kind, first, ...rest] = path.split('/');
  const name = [first, ...rest].join('/');
  const what: Record<string, string> = {
    settings: 'The front matter',
    blocks: `Block ${name}`,
    parameters: `The parameter "${name}"`,
    documents: `The imported document ${name}`,
    recipes: `The recipe "${name}"`,
    workspaces: `${namesFiles ? `"${rest.join('/')}"` : 'A file'} in the workspace "${first}"`,
  };
  return `${what[kind ?? '']} was ${how}.`;
}

/** Only editors may know a workspace's files, so the others get no `namesFiles`. */
export function nameChanges(changes: Changes, namesFiles: boolean): string[] {
  return (['changed', 'added', 'removed'] as const).flatMap((how) => [
    ...new Set(
      changes[how]
        .toSorted()
        .slice(0, NAMED)
        .map((path) => sentence(path, how, namesFiles)),
    ),
    ...(changes[how].length > NAMED ? [`${changes[how].length - NAMED} more were ${how}.`] : []),
  ]);
}

export const labelOf = (work: Work, phase: string): string => detailsOf(work.phases[phase]).label ?? phase;

/** The cause comes first. */
export function nameOpen(work: Work, isRunning: boolean): string[] {
  if (work.status === 'complete') return [];
  const cause = work.interruption?.reason ?? 'The run broke off before its end.';
  const items = openItems(work).flatMap(({ kind, id }) => {
    if (kind === 'phase' && !work.required_gates.includes(id)) return `${labelOf(work, id)} is open.`;
    if (kind === 'delivery') return `${detailsOf(work.deliveries[id]).label} has not delivered its report.`;
    if (kind !== 'gate') return [];
    return `The gate ${labelOf(work, id)} ${gateStatusOf(work, id) === 'failed' ? 'failed' : 'has not passed'}.`;
  });
  return isRunning ? items : [cause, ...items];
}
