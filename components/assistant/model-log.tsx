import type { ReactNode } from 'react';
import { TOKENS_LINE } from '@/lib/agents/types';
import type { TaskView } from '@/lib/runs/types';

/** A model task that succeeded shows its answer as an output, so the log that repeats it is folded away. */
export function FoldedIfModel({ task, children }: { task: TaskView; children: ReactNode }) {
  const isModel = task.type === 'llm' || task.type === 'agent' || task.type === 'spawn';
  if (!isModel || task.outputs.length === 0) return children;
  const lastLine = task.log.trimEnd().split('\n').at(-1);
  return (
    <details className="text-muted text-xs">
      <summary>Steps{lastLine?.startsWith(TOKENS_LINE) && ` · ${lastLine}`}</summary>
      {children}
    </details>
  );
}
