import type { Problem } from '@/components/code/surface';
import type { ComposeFence } from '@/lib/live/layout';
import { EDITED } from '@/lib/runs/types';
import type { BlockView } from './board';

const TO_RUN = 'Shift+Enter runs it.';

export const fenceLooks: Record<ComposeFence, { name: string; placeholder?: string }> = {
  'vance-compose': { name: 'Compose' },
  'vance-compose-bash': { name: 'Bash', placeholder: `Type a command. ${TO_RUN}` },
  'vance-compose-python': { name: 'Python', placeholder: `Type Python. ${TO_RUN}` },
  'vance-compose-js': { name: 'JavaScript', placeholder: `Type JavaScript. ${TO_RUN}` },
  'vance-compose-r': { name: 'R', placeholder: `Type R. ${TO_RUN}` },
  'vance-compose-agent': {
    name: 'Agent',
    placeholder: 'Say what the agent should do. Shift+Enter sends it.',
  },
};

// These glance at the settings without the parser, so that a block has its shape from the first paint.

/** Undefined when the settings do not say. */
export function showsSource(settings: string): boolean | undefined {
  const word = /(?:^|[{,]\s*)"?showSource"?\s*:\s*(\w+)/m.exec(settings)?.[1];
  return word === undefined ? undefined : /^(true|yes|on)$/i.test(word);
}

export function hasHeading(settings: string): boolean {
  return /^(title|description):/m.test(settings);
}

/** Whether the task runs a workspace file, and so needs no script in its pane. */
export function runsFile(settings: string): boolean {
  return /(^|[\s{,])script:/.test(settings);
}

export function affectsLooks(settings: string): boolean {
  return /(title|description|autoRun|output)"?\s*:/.test(settings);
}

/** The line of the script at which its run failed, for as long as the script is unchanged. */
export function scriptProblem({ run, outOfDate }: BlockView): Problem | undefined {
  const { errorLine, error = '' } = run?.tasks[0] ?? {};
  return errorLine && outOfDate !== EDITED ? { line: errorLine, message: error } : undefined;
}
