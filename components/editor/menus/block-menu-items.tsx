import type { Editor } from '@tiptap/core';
import { ArrowDown, ArrowUp, Copy, Link, Repeat2, Trash2 } from 'lucide-react';
import { MenuItem, MenuSeparator, SubMenu } from '@/components/ui/menu';
import { type Block, currentBlock, deleteBlock, duplicateBlock, nudgeBlock } from '../block-actions';
import { copyHeadingLink } from '../links/headings';
import { shortcutLabel } from './shortcut-label';
import { TurnIntoItems } from './turn-into-items';

export function BlockMenuItems({ editor }: { editor: Editor }) {
  const node = currentBlock(editor)?.node;
  const act = (action: (editor: Editor, block: Block) => void) => () => {
    const block = currentBlock(editor);
    if (block) action(editor, block);
  };
  return (
    <>
      {node && !node.isAtom && node.type.name !== 'table' && (
        <SubMenu icon={Repeat2} label="Turn into">
          <TurnIntoItems editor={editor} />
        </SubMenu>
      )}
      {node?.type.name === 'heading' && (
        <MenuItem icon={Link} onSelect={act((_, { pos }) => copyHeadingLink(editor, pos))}>
          Copy link
        </MenuItem>
      )}
      <MenuItem icon={Copy} shortcut={shortcutLabel('Mod+D')} onSelect={act(duplicateBlock)}>
        Duplicate
      </MenuItem>
      <MenuItem
        icon={ArrowUp}
        shortcut={shortcutLabel('Mod+Shift+↑')}
        onSelect={act((_, block) => nudgeBlock(editor, block, 'up'))}
      >
        Move up
      </MenuItem>
      <MenuItem
        icon={ArrowDown}
        shortcut={shortcutLabel('Mod+Shift+↓')}
        onSelect={act((_, block) => nudgeBlock(editor, block, 'down'))}
      >
        Move down
      </MenuItem>
      <MenuSeparator />
      <MenuItem icon={Trash2} danger onSelect={act(deleteBlock)}>
        Delete
      </MenuItem>
    </>
  );
}
