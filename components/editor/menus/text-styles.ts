import type { ChainedCommands, Editor } from '@tiptap/core';
import {
  Code,
  Heading1,
  Heading2,
  Heading3,
  List,
  ListOrdered,
  ListTodo,
  type LucideIcon,
  TextQuote,
  Type,
} from 'lucide-react';

/** A kind of block that text can be turned into. */
export interface TextStyle {
  label: string;
  icon: LucideIcon;
  keywords: string;
  /** The Markdown that does the same at the start of a line. */
  hint?: string;
  is: [node: string, attributes?: Record<string, unknown>];
  set(chain: ChainedCommands): ChainedCommands;
}

function heading(level: 1 | 2 | 3, icon: LucideIcon): TextStyle {
  return {
    label: `Heading ${level}`,
    icon,
    keywords: `h${level} title`,
    hint: '#'.repeat(level),
    is: ['heading', { level }],
    set: (chain) => chain.setNode('heading', { level }),
  };
}

export const plainText: TextStyle = {
  label: 'Text',
  icon: Type,
  keywords: 'paragraph plain',
  is: ['paragraph'],
  set: (chain) => chain,
};

export const textStyles: TextStyle[] = [
  plainText,
  heading(1, Heading1),
  heading(2, Heading2),
  heading(3, Heading3),
  {
    label: 'Bulleted list',
    icon: List,
    keywords: 'ul unordered',
    hint: '-',
    is: ['bulletList'],
    set: (chain) => chain.toggleList('bulletList', 'listItem'),
  },
  {
    label: 'Numbered list',
    icon: ListOrdered,
    keywords: 'ol ordered',
    hint: '1.',
    is: ['orderedList'],
    set: (chain) => chain.toggleList('orderedList', 'listItem'),
  },
  {
    label: 'To-do list',
    icon: ListTodo,
    keywords: 'todo task checkbox',
    hint: '[]',
    is: ['taskList'],
    set: (chain) => chain.toggleList('taskList', 'taskItem'),
  },
  {
    label: 'Quote',
    icon: TextQuote,
    keywords: 'blockquote',
    hint: '>',
    is: ['blockquote'],
    set: (chain) => chain.wrapIn('blockquote'),
  },
  {
    label: 'Code',
    icon: Code,
    keywords: 'snippet fence',
    hint: '```',
    is: ['codeBlock'],
    set: (chain) => chain.setNode('codeBlock'),
  },
];

export function currentStyle(editor: Editor): TextStyle {
  return textStyles.findLast(({ is }) => editor.isActive(...is)) ?? plainText;
}

export function turnInto(editor: Editor, style: TextStyle): void {
  if (style !== currentStyle(editor)) {
    if (currentStyle(editor) !== plainText) editor.commands.clearNodes();
    style.set(editor.chain()).run();
  }
  editor.view.focus();
}
