import { isScalar, isSeq, parseDocument, stringify } from 'yaml';
import type { BlockContent } from '@/lib/live/blocks';
import type { ComposeFence } from '@/lib/live/layout';
import { toLf } from '@/lib/live/line-ends';
import { readMapping } from './read-mapping';
import { scriptKindOf } from './script-kinds';
import { completeSettings, cutScript, pasteScript } from './script-task';

/** YAML reserves `@`, so a manifest with this line never runs without its script. */
const SCRIPT_APART = '@script, kept here until the settings above are mended:';

/** A pane does not show the line end that closes its last line. */
function withoutLastLineEnd(text: string): string {
  return text.endsWith('\n') ? text.slice(0, -1) : text;
}

/** What the panes of a block show, given its manifest without the managed block. */
export function splitBlock(fence: ComposeFence, manifest: string): BlockContent {
  const text = toLf(manifest);
  const kind = scriptKindOf(fence);
  const apart = kind ? text.lastIndexOf(`\n${SCRIPT_APART}\n`) : -1;
  if (apart >= 0) {
    const script = text.slice(apart + SCRIPT_APART.length + 2).replace(/(^|\n) {2}/g, '$1');
    return { fence, settings: text.slice(0, apart), script: withoutLastLineEnd(script) };
  }
  const { settings, script } = (kind && cutScript(text, kind)) ?? { settings: text, script: '' };
  return { fence, settings: withoutLastLineEnd(settings), script: withoutLastLineEnd(script) };
}

function placeScript({ fence, settings, script }: BlockContent) {
  const kind = scriptKindOf(fence);
  const complete = kind && completeSettings(`${settings}\n`, kind);
  return complete ? pasteScript(complete, script, kind) : undefined;
}

/** The manifest of a block. Settings that cannot take the script are kept as typed, with the script below them. */
export function joinBlock(content: BlockContent): string {
  const { fence, settings, script } = content;
  const placed = placeScript(content);
  if (placed) return placed.manifest;
  if (!script || !scriptKindOf(fence)) return settings && `${settings}\n`;
  return `${settings}\n${SCRIPT_APART}\n  ${script.replaceAll('\n', '\n  ')}\n`;
}

/** Where a line of `joinBlock`'s manifest is in the panes. All lines count from 1. */
export function paneLine(content: BlockContent, line: number): { pane: 'settings' | 'script'; line: number } {
  const { at, lines } = placeScript(content) ?? { at: Number.POSITIVE_INFINITY, lines: 0 };
  if (line >= at && line < at + lines) return { pane: 'script', line: Math.max(line - at, 1) };
  const last = content.settings.split('\n').length;
  return { pane: 'settings', line: Math.min(line < at ? line : line - lines, last) };
}

/** Why a script block's settings, though valid YAML, cannot take its script. */
export function settingsConflict(content: BlockContent): string | undefined {
  const kind = scriptKindOf(content.fence);
  if (!kind || !readMapping(content.settings) || placeScript(content)) return undefined;
  return `The script becomes the task's "${kind.field}", so "tasks" must be a list whose task has no "${kind.field}" of its own.`;
}

/** Whether a script block holds tasks beside its own, which only a full compose block shows properly. */
export function hasExtraTasks(content: BlockContent): boolean {
  const kind = scriptKindOf(content.fence);
  const settings = kind && completeSettings(`${content.settings}\n`, kind);
  const tasks = settings && parseDocument(settings).get('tasks');
  return isSeq(tasks) && tasks.items.length > 1;
}

/** The `workspace:` section that a new block takes over from these settings: never one that wipes the files. */
export function workspaceOf(settings: string): string | undefined {
  const document = parseDocument(settings);
  if (!isScalar(document.getIn(['workspace', 'name'], true))) return undefined;
  const section = readMapping(settings)?.workspace as Record<string, unknown> | undefined;
  return section && stringify({ workspace: { ...section, clear: undefined, delete: undefined } }).trimEnd();
}
