import type { BlockContent } from '@/lib/live/blocks';
import type { ComposeFence } from '@/lib/live/layout';

export interface ScriptKind {
  /** The type of the block's one task. */
  task: string;
  /** The task's field that the script pane shows. */
  field: string;
  language: string;
}

export const scriptKinds: Record<Exclude<ComposeFence, 'vance-compose'>, ScriptKind> = {
  'vance-compose-bash': { task: 'exec', field: 'command', language: 'bash' },
  'vance-compose-python': { task: 'python', field: 'code', language: 'python' },
  'vance-compose-js': { task: 'js', field: 'code', language: 'javascript' },
  'vance-compose-r': { task: 'r', field: 'code', language: 'r' },
  'vance-compose-agent': { task: 'agent', field: 'prompt', language: 'markdown' },
};

export const DEFAULT_AGENT_RECIPE = 'arthur';

export function isComposeFence(language: string): language is ComposeFence {
  return language === 'vance-compose' || Object.hasOwn(scriptKinds, language);
}

export function scriptKindOf(fence: ComposeFence): ScriptKind | undefined {
  return fence === 'vance-compose' ? undefined : scriptKinds[fence];
}

/** The text of a new block. `workspace` is the `workspace:` section to start with, as `workspaceOf` gives it. */
export function newBlock(fence: ComposeFence, workspace = 'workspace:\n  name: main'): BlockContent {
  const kind = scriptKindOf(fence);
  const session =
    kind?.task === 'agent' ? `session:\n  enabled: true\n  recipe: ${DEFAULT_AGENT_RECIPE}\n` : '';
  const task = kind ? `type: ${kind.task}` : 'type: exec\n    command: echo "Hello"';
  return { fence, settings: `${workspace}\n${session}tasks:\n  - ${task}`, script: '' };
}
