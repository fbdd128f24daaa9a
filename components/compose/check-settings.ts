import type { Problem } from '@/components/code/surface';
import type { ComposeFence } from '@/lib/live/layout';
import { misplacedKey } from '@/lib/manifest/misplaced';
import { parseManifest } from '@/lib/manifest/parse';
import { hasExtraTasks, joinBlock, paneLine, settingsConflict } from '@/lib/manifest/script-block';
import type { OutputRef } from '@/lib/runs/types';
import { runsFile } from './looks';

/** What a block's settings mean for how it is shown. */
export interface Checked {
  title?: string;
  description?: string;
  skipped?: boolean;
  fixedOutputs?: OutputRef[];
  extraTasks?: boolean;
  problem?: Problem;
  /** About a key that a run ignores. */
  warning?: string;
}

export function checkSettings(fence: ComposeFence, settings: string): Checked {
  // No script can make a manifest invalid, so typing one need not be parsed.
  const content = {
    fence,
    settings,
    script: fence === 'vance-compose' || runsFile(settings) ? '' : 'script',
  };
  const conflict = settingsConflict(content);
  if (conflict) {
    const line = settings.split('\n').findIndex((text) => text.startsWith('tasks')) + 1 || 1;
    return { problem: { line, message: conflict } };
  }
  const parsed = parseManifest(joinBlock(content));
  const misplaced = misplacedKey(settings);
  if (!parsed.ok) {
    const { line } = paneLine(content, parsed.error.line);
    const isExplained = misplaced?.line === line && parsed.error.message.startsWith('Unknown key');
    return { problem: { ...parsed.error, line, ...(isExplained && misplaced) } };
  }
  const { title, description, autoRun, output } = parsed.manifest;
  return {
    title,
    description,
    skipped: !autoRun,
    fixedOutputs: output,
    extraTasks: hasExtraTasks(content),
    warning: misplaced?.message,
  };
}
