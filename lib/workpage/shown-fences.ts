/** What a page's own fences say, for views that only show them. */
import { splitManaged } from '@/lib/manifest/managed';
import { parseManifest } from '@/lib/manifest/parse';
import { readMapping } from '@/lib/manifest/read-mapping';
import type { Language } from '@/lib/notebook/write-blocks';

export interface BlockCode {
  title?: string;
  description?: string;
  hidden: boolean;
  /** A block that is more than one script stands as its YAML. */
  language: Language | 'yaml';
  code: string;
}

export function codeOf({ fence, body }: { fence: string; body: string }): BlockCode {
  const { source } = splitManaged(body);
  const whole = { language: 'yaml', code: source.trimEnd() } as const;
  const parsed = parseManifest(source);
  if (!parsed.ok) return { ...whole, hidden: false };
  const { title, description, showSource, tasks } = parsed.manifest;
  // Only a script block shows its code without being told to.
  const hidden = fence === 'vance-compose' ? !showSource : readMapping(source)?.showSource === false;
  const about = { title, description, hidden };
  const [task] = tasks.length === 1 ? tasks : [];
  if (task?.type === 'exec') return { ...about, language: 'bash', code: task.command.trimEnd() };
  const isScript = task?.type === 'python' || task?.type === 'js' || task?.type === 'r';
  return isScript && task.code !== undefined
    ? { ...about, language: task.type, code: task.code.trimEnd() }
    : { ...about, ...whole };
}

/** The text fields of a callout, a toggle or another of the page's own fences. */
export function cardOf(language: string, body: string): Record<string, string | undefined> | undefined {
  const fields = language.startsWith('vance-') ? readMapping(body, 'failsafe') : undefined;
  return fields && Object.fromEntries(Object.entries(fields).map(([key, value]) => [key, String(value)]));
}
