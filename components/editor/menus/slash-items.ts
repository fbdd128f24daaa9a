import type { Editor, JSONContent } from '@tiptap/core';
import { createTable } from '@tiptap/extension-table';
import {
  Braces,
  ChartScatter,
  FileCode,
  FileSymlink,
  Image,
  Info,
  Link2,
  ListCollapse,
  ListTree,
  type LucideIcon,
  Minus,
  PanelTop,
  Radical,
  Sigma,
  Sparkles,
  SquareTerminal,
  Table,
  Workflow,
} from 'lucide-react';
import type { ComposeFence } from '@/lib/live/layout';
import { insertBlock, startLineAt } from '../block-actions';
import { insertCompose } from '../blocks/compose';
import { editFieldsAt } from '../blocks/fields';
import { insertInlineMath } from '../blocks/math';
import { chooseImages } from '../clipboard/upload';
import { linkToDocument, uriOf } from '../links/link';
import type { SlashItem } from './slash-search';
import { textStyles, turnInto } from './text-styles';

function runnable(fence: ComposeFence, label: string, icon: LucideIcon, keywords: string): SlashItem {
  const name = fence.replace('vance-', '');
  const run = (editor: Editor) => insertCompose(editor, fence);
  return { group: 'Run', label, icon, keywords: `${name} ${keywords} run`, hint: `/${name}`, run };
}

/** A block without text of its own is followed by a line to write on, unless it has fields to fill in. */
function insert(content: JSONContent): (editor: Editor) => void {
  return (editor) => {
    const node = editor.schema.nodeFromJSON(content);
    const pos = insertBlock(editor, node);
    if (node.isAtom && !editFieldsAt(editor, pos)) startLineAt(editor, pos + 1);
  };
}

function embedDocument(editor: Editor): void {
  editor.storage.page.question.set({
    about: 'document',
    title: 'Embed a document',
    onPick: (picked) => insert({ type: 'embed', attrs: { uri: uriOf(editor, picked) } })(editor),
  });
}

const line = [{ type: 'paragraph' }];

const others: [label: string, icon: LucideIcon, keywords: string, run: (editor: Editor) => void][] = [
  ['Table', Table, 'table grid', (editor) => insertBlock(editor, createTable(editor.schema, 3, 3, true))],
  ['Image', Image, 'image picture photo upload', chooseImages],
  ['Callout', Info, 'callout note warning', insert({ type: 'callout', content: line })],
  ['Toggle', ListCollapse, 'toggle fold details', insert({ type: 'toggle', content: line })],
  ['Divider', Minus, 'divider rule hr line', insert({ type: 'horizontalRule' })],
  ['Formula', Sigma, 'math maths equation latex tex', insert({ type: 'blockMath' })],
  ['Inline formula', Radical, 'inline math maths equation latex tex', insertInlineMath],
  ['Link to a document', FileSymlink, 'link page mention', linkToDocument],
  ['Link card', Link2, 'card bookmark url', insert({ type: 'linkCard' })],
  ['Embed a document', PanelTop, 'embed file chart', embedDocument],
  ['Table of contents', ListTree, 'toc outline headings', insert({ type: 'tableOfContents' })],
];

export const slashItems: SlashItem[] = [
  runnable('vance-compose-python', 'Python', FileCode, 'py script'),
  runnable('vance-compose-bash', 'Bash', SquareTerminal, 'shell sh script'),
  runnable('vance-compose-js', 'JavaScript', Braces, 'js node script'),
  runnable('vance-compose-r', 'R', ChartScatter, 'script'),
  runnable('vance-compose-agent', 'Agent', Sparkles, 'ai llm prompt'),
  runnable('vance-compose', 'Compose', Workflow, 'manifest yaml tasks'),
  ...textStyles.map((style) => ({
    ...style,
    group: 'Text',
    run: (editor: Editor) => turnInto(editor, style),
  })),
  ...others.map(([label, icon, keywords, run]) => ({ group: 'Insert', label, icon, keywords, run })),
];
