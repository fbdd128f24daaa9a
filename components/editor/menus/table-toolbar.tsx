import { type ChainedCommands, type Editor, findParentNode } from '@tiptap/core';
import type {} from '@tiptap/extension-table';
import { selectedRect } from '@tiptap/pm/tables';
import { useEditorState } from '@tiptap/react';
import {
  AlignCenter,
  AlignLeft,
  AlignRight,
  BetweenHorizontalEnd,
  BetweenHorizontalStart,
  BetweenVerticalEnd,
  BetweenVerticalStart,
  Columns3,
  type LucideIcon,
  Rows3,
  Trash2,
} from 'lucide-react';
import { IconButton } from '@/components/ui/icon-button';
import { Floating } from './floating';

type Action = [label: string, icon: LucideIcon, run: (chain: ChainedCommands) => ChainedCommands];

/** Markdown aligns whole columns. */
function alignColumn(align: string): Action[2] {
  return (chain) =>
    chain.command(({ state, tr }) => {
      const { map, tableStart, left, right } = selectedRect(state);
      for (const cell of map.cellsInRect({ left, right, top: 0, bottom: map.height })) {
        tr.setNodeAttribute(tableStart + cell, 'align', align);
      }
      return true;
    });
}

const actions: Action[] = [
  ['Add a row above', BetweenHorizontalStart, (chain) => chain.addRowBefore()],
  ['Add a row below', BetweenHorizontalEnd, (chain) => chain.addRowAfter()],
  ['Add a column to the left', BetweenVerticalStart, (chain) => chain.addColumnBefore()],
  ['Add a column to the right', BetweenVerticalEnd, (chain) => chain.addColumnAfter()],
  ['Align the column left', AlignLeft, alignColumn('left')],
  ['Centre the column', AlignCenter, alignColumn('center')],
  ['Align the column right', AlignRight, alignColumn('right')],
  ['Delete the row', Rows3, (chain) => chain.deleteRow()],
  ['Delete the column', Columns3, (chain) => chain.deleteColumn()],
  ['Delete the table', Trash2, (chain) => chain.deleteTable()],
];

const tableAround = findParentNode((node) => node.type.name === 'table');

export function TableToolbar({ editor }: { editor: Editor }) {
  const pos = useEditorState({
    editor,
    selector: ({ editor: { state, isFocused } }) =>
      isFocused && state.selection.empty ? tableAround(state.selection)?.pos : undefined,
  });
  if (pos === undefined) return null;
  return (
    <Floating
      editor={editor}
      from={pos}
      to={pos}
      placement="top-start"
      role="toolbar"
      aria-label="Table"
      className="flex gap-1 p-1"
      onMouseDown={(event) => event.preventDefault()}
    >
      {actions.map(([label, icon, run]) => (
        <IconButton
          key={label}
          icon={icon}
          label={label}
          size="sm"
          className={label.startsWith('Delete') ? '!text-danger' : undefined}
          onClick={() => run(editor.chain()).run()}
        />
      ))}
    </Floating>
  );
}
