import { readFence } from '@/lib/workpage/fence';
import { linesOf } from '@/lib/workpage/lines';
import { topBlocks } from '@/lib/workpage/top-blocks';
import type { Cell } from './format';
import { type KeepAsset, keepBestForm } from './import-outputs';
import { codeFence } from './write-blocks';

/** Changes the stretches of Markdown that are not fenced code. */
function outsideCode(markdown: string, change: (prose: string) => string): string {
  let [done, prose] = ['', ''];
  for (const { text, fence, edge } of linesOf(markdown)) {
    if (fence === null && !edge) prose += text;
    else [done, prose] = [done + change(prose) + text, ''];
  }
  return done + change(prose);
}

/** Jupyter takes a formula's dollars anywhere, or none around an environment. A page wants them on their own lines. */
function withFormulas(prose: string): string {
  return prose.replace(
    /^\$\$((?:[^$]|\$(?!\$))+)\$\$[ \t]*$|^\\begin\{([a-z]+\*?)\}[^$]{0,4000}?\\end\{\2\}[ \t]*$/gm,
    (whole, inside?: string) => `$$\n${(inside ?? whole).trim()}\n$$`,
  );
}

function withAttachments(source: string, attachments: Cell['attachments'], keep: KeepAsset): string {
  let text = source;
  for (const [name, forms] of Object.entries(attachments ?? {})) {
    const uri = keepBestForm(forms, keep)?.uri ?? keep(forms[0]?.content ?? '', 'base64', 'bin');
    const spellings = [name, name.replaceAll(' ', '%20'), encodeURIComponent(name.replace(/\p{Cs}/gu, ''))];
    const before = text;
    for (const spelling of spellings)
      for (const end of ')"\'> \n') text = text.replaceAll(`attachment:${spelling}${end}`, uri + end);
    if (text === before) text += `\n\n![](${uri})`;
    // A page shows HTML as its source.
    text = text.replace(/<img\b[^<>]*>/g, (tag) => (tag.includes(uri) ? `![](${uri})` : tag));
  }
  return text;
}

const AFTER = '\n\n***';

/** Each cell is read alone in Jupyter. On a page, what it leaves open would swallow the blocks below. */
function closed(markdown: string): string {
  const blocks = topBlocks(markdown + AFTER);
  const last = blocks.at(-1);
  // Text that looks like a block of ours must not turn into code that runs.
  if (blocks.some(({ start, end }) => readFence(markdown.slice(start, end))))
    return codeFence('markdown', markdown);
  if (!last || last.start > markdown.length) return markdown;
  const open = markdown.slice(last.start);
  const marks = /^ {0,3}(`{3,}|~{3,})/.exec(open)?.[1];
  return marks ? `${markdown}\n${marks}` : markdown.slice(0, last.start) + codeFence(undefined, open);
}

export function importProse({ source, attachments }: Cell, keep: KeepAsset): string {
  const text = outsideCode(withAttachments(source, attachments, keep), withFormulas);
  return closed(text.replace(/^(?:[ \t]*\n)+/, '').trimEnd());
}
