import { stringify } from 'yaml';
import { writeFence } from '@/lib/workpage/fence';

const tasks = {
  bash: (command: string) => ({ type: 'exec', command }),
  python: (code: string) => ({ type: 'python', code }),
  js: (code: string) => ({ type: 'js', code }),
  r: (code: string) => ({ type: 'r', code }),
  agent: (prompt: string) => ({ type: 'agent', prompt }),
};

type Language = keyof typeof tasks;

/** A manifest with one task. `task` adds fields to the task, and the rest to the manifest. */
export function manifest(
  language: Language,
  script: string,
  { task = {}, ...top }: Record<string, unknown> = {},
) {
  return stringify({
    workspace: { name: 'work' },
    ...top,
    tasks: [{ ...tasks[language](script), ...(task as object) }],
  });
}

export function block(language: Language, script: string, more?: Record<string, unknown>) {
  return writeFence(`vance-compose-${language}`, manifest(language, script, more));
}

export function page(...blocks: string[]) {
  return `${blocks.join('\n\n')}\n`;
}
