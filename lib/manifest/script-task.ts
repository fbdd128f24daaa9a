import { type Document, isMap, isNode, isScalar, isSeq, type Pair, parseDocument, type YAMLMap } from 'yaml';
import { DEFAULT_AGENT_RECIPE, type ScriptKind } from './script-kinds';

const printing = { lineWidth: 0 };

function tasksOf(document: Document): YAMLMap[] {
  const tasks = document.get('tasks');
  return isSeq(tasks) ? tasks.items.filter((task) => isMap(task)) : [];
}

function ownTask(document: Document, kind: ScriptKind): YAMLMap | undefined {
  return tasksOf(document).find((task) => task.get('type') === kind.task);
}

function pairOf(task: YAMLMap, key: string): Pair | undefined {
  return task.items.find((pair) => isScalar(pair.key) && pair.key.value === key);
}

/** Where a pair starts, and where its last line ends. */
function spanOf(text: string, pair: Pair): { start: number; end: number; column: number } {
  const start = (isNode(pair.key) && pair.key.range?.[0]) || 0;
  const valueEnd = (isNode(pair.value) && pair.value.range?.[1]) || start + 1;
  const end = text.indexOf('\n', valueEnd - 1) + 1 || text.length;
  return { start, end, column: start - text.lastIndexOf('\n', start - 1) - 1 };
}

/** Takes the script's lines out of a manifest, and leaves every other line as it is. */
export function cutScript(
  manifest: string,
  kind: ScriptKind,
): { settings: string; script: string } | undefined {
  const document = parseDocument(manifest);
  const task = document.errors.length === 0 ? ownTask(document, kind) : undefined;
  const pair = task && pairOf(task, kind.field);
  if (!pair || !isScalar(pair.value) || pair.value.anchor) return undefined;
  const script = pair.value.source ?? '';
  if (task.flow) {
    task.delete(kind.field);
    return { settings: document.toString(printing), script };
  }
  const { start, end, column } = spanOf(manifest, pair);
  const rest = manifest.slice(end);
  const comment = pair.value.comment?.split('\n')[0];
  // The first field shares its line with the item's dash, which the next line then takes over.
  const indent = manifest.slice(start - column, start);
  const below =
    comment && !rest.trimStart().startsWith(`#${comment}`)
      ? `${' '.repeat(column)}#${comment}\n${rest}`
      : rest;
  const settings = indent.trim()
    ? manifest.slice(0, start) + below.trimStart()
    : manifest.slice(0, start - column) + below;
  return { settings, script };
}

function requireSession(document: Document): boolean {
  const session = document.get('session');
  if (isMap(session) && session.get('enabled') === true && session.has('recipe')) return false;
  if (!isMap(session)) document.set('session', document.createNode({}));
  document.setIn(['session', 'enabled'], true);
  if (!document.hasIn(['session', 'recipe'])) document.setIn(['session', 'recipe'], DEFAULT_AGENT_RECIPE);
  return true;
}

function requireTask(document: Document, kind: ScriptKind): boolean {
  const own = ownTask(document, kind);
  if (own && !own.flow) return false;
  if (!document.get('tasks')) document.set('tasks', document.createNode([]));
  const task = own ?? tasksOf(document).find((each) => !each.has('type'));
  if (task) task.set('type', kind.task);
  else document.addIn(['tasks'], document.createNode({ type: kind.task }));
  for (const node of [document.contents, document.get('tasks'), task]) {
    if (isMap(node) || isSeq(node)) node.flow = false;
  }
  return true;
}

/** Settings with the block's own task in block style, and an agent's session. Untouched when they have both. */
export function completeSettings(settings: string, kind: ScriptKind): string | undefined {
  const document: Document = parseDocument(settings);
  document.contents ??= document.createNode({});
  if (document.errors.length > 0 || !isMap(document.contents)) return undefined;
  if (document.get('tasks') && !isSeq(document.get('tasks'))) return undefined;
  const changes = [kind.task === 'agent' && requireSession(document), requireTask(document, kind)];
  try {
    return changes.includes(true) ? document.toString(printing) : settings;
  } catch {
    // An alias without its anchor parses, but cannot be printed.
    return undefined;
  }
}

function scriptValue(script: string, indent: string): string {
  const lines = script.replace(/\n+$/, '');
  // A literal block cannot hold control characters, nor tell blank lines from its own indentation.
  if (!lines.trim() || /[^\P{Cc}\t\n]|\n[ \t]+$/u.test(lines)) return JSON.stringify(lines);
  return `|${/^\s/.test(lines) ? '2' : ''}\n${lines.replace(/(^|\n)(?=[^\n])/g, `$1${indent}  `)}`;
}

/** Puts the script below the task's `type`. `at` is its first line in the manifest, and `lines` its length. */
export function pasteScript(settings: string, script: string, kind: ScriptKind) {
  const task = ownTask(parseDocument(settings), kind);
  const type = task && pairOf(task, 'type');
  if (!type) return undefined;
  if (!script && (task.has(kind.field) || task.has('script'))) return { manifest: settings, at: 1, lines: 0 };
  if (task.has(kind.field)) return undefined;
  const span = spanOf(settings, type);
  const indent = ' '.repeat(span.column);
  // A comment or blank line that is indented further would become part of a script above it.
  const deeper = new RegExp(`^(?:(?: *\\n)*${indent} +(?:#.*)?\\n)+`).exec(settings.slice(span.end));
  const above = settings.slice(0, span.end + (deeper?.[0].length ?? 0));
  const field = `${indent}${kind.field}: ${scriptValue(script, indent)}\n`;
  return {
    manifest: above + field + settings.slice(above.length),
    at: above.split('\n').length,
    lines: field.split('\n').length - 1,
  };
}
