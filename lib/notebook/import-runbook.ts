import type { Code, List, ListItem, RootContent } from 'mdast';
import { toLf } from '@/lib/live/line-ends';
import { headOf, readFrontMatter, setFrontMatter } from '@/lib/workpage/front-matter';
import { printTree } from '@/lib/workpage/syntax';
import { topBlocks } from '@/lib/workpage/top-blocks';
import type { Imported } from './import-notebook';
import { textUri } from './stored-text';
import { blockWriter, languageNamed, type Script } from './write-blocks';

/** In a transcript, commands have a prompt and the other lines are what they printed. */
function fromTranscript(text: string): Script | undefined {
  // Which lines belong to a here-document cannot be told from a transcript.
  if (text.includes('<<')) return undefined;
  const commands: string[] = [];
  let printed = '';
  for (const line of text.split('\n')) {
    if (line.startsWith('$ ')) commands.push(line.slice(2));
    else if (commands.at(-1)?.endsWith('\\')) commands.push(line.replace(/^> /, ''));
    else printed += `${line}\n`;
  }
  const outputs = printed.trim() ? [{ path: 'stdout', uri: textUri(printed), kind: 'text' }] : [];
  return { language: 'bash', code: commands.join('\n'), outputs };
}

function scriptOf({ lang, value }: Code): Script | undefined {
  // R Markdown and Quarto write `{r name}`.
  const name = /^\{?\.?([\w-]+)/.exec(lang ?? '')?.[1] ?? '';
  const language = languageNamed(name);
  const isShell = language === 'bash' || /^(console|shell-?session)$/i.test(name);
  if (isShell && /^\$ /m.test(value) && /^(#.*\n|\s*\n)*\$ /.test(value)) return fromTranscript(value);
  return language && !value.startsWith('>>>') ? { language, code: value } : undefined;
}

type Piece = RootContent | Script;
const isScript = (piece: Piece): piece is Script => 'language' in piece;

/** A block that runs cannot stand inside a list, so the list is cut around it and keeps its numbers. */
function cutList(list: List): Piece[] {
  const pieces: Piece[] = [];
  let open: List | undefined;
  for (const [index, item] of list.children.entries()) {
    const inner = item.children.flatMap(piecesOf);
    const cut = inner.findIndex(isScript);
    if (cut !== 0) {
      if (!open) {
        open = { ...list, start: list.ordered ? (list.start ?? 1) + index : null, children: [] };
        pieces.push(open);
      }
      open.children.push(cut < 0 ? item : { ...item, children: inner.slice(0, cut) as ListItem['children'] });
    }
    if (cut < 0) continue;
    pieces.push(...inner.slice(cut));
    open = undefined;
  }
  return pieces;
}

function piecesOf(node: RootContent): Piece[] {
  if (node.type === 'list') return cutList(node);
  return [(node.type === 'code' && scriptOf(node)) || node];
}

/** Makes blocks of the code fences that can run. All else keeps its text. */
export function importRunbook(source: string, workspace: string): Imported {
  const text = toLf(source);
  const head = headOf(text);
  const body = text.slice(head.length);
  const write = blockWriter({ name: workspace }, ['bash', 'r']);
  let [page, copied, hasPython] = [head, 0, false];
  for (const { start, end, node } of topBlocks(body)) {
    const pieces = piecesOf(node);
    if (!pieces.some(isScript)) continue;
    hasPython ||= pieces.some((piece) => isScript(piece) && piece.language === 'python');
    const written = pieces.map((piece) => (isScript(piece) ? write(piece) : printTree([piece])));
    page += body.slice(copied, start) + written.join('\n\n');
    copied = end;
  }
  page += body.slice(copied);
  const { $meta = { kind: 'workpage' }, variables = hasPython || undefined } = readFrontMatter(page);
  return { page: setFrontMatter(page, { $meta, variables }), notes: [] };
}
