import type { Editor } from '@tiptap/core';
import { TextSelection } from '@tiptap/pm/state';
import { useEditorState } from '@tiptap/react';
import { Bold, ChevronDown, Code, Italic, Link, Radical, Strikethrough } from 'lucide-react';
import { useEffect, useState } from 'react';
import { Button } from '@/components/ui/button';
import { IconButton } from '@/components/ui/icon-button';
import { Menu } from '@/components/ui/menu';
import { insertInlineMath } from '../blocks/math';
import { Floating } from './floating';
import { shortcutLabel } from './shortcut-label';
import { currentStyle } from './text-styles';
import { backToPage, TurnIntoItems } from './turn-into-items';

const marks = [
  { name: 'bold', label: 'Bold', icon: Bold, keys: 'Mod+B' },
  { name: 'italic', label: 'Italic', icon: Italic, keys: 'Mod+I' },
  { name: 'strike', label: 'Strike through', icon: Strikethrough, keys: 'Mod+Shift+S' },
  { name: 'code', label: 'Inline code', icon: Code, keys: 'Mod+E' },
];

function selectedText({ editor }: { editor: Editor }) {
  const { selection } = editor.state;
  const { from, to, $from } = selection;
  if (!(selection instanceof TextSelection) || from === to || $from.parent.type.spec.code) return null;
  const active = [...marks.map(({ name }) => name), 'link'].filter((name) => editor.isActive(name));
  return { from, to, active, style: currentStyle(editor).label, focused: editor.isFocused };
}

/** A toolbar that came up in the middle of a sweep would get in the pointer's way. */
function useSweeping(editor: Editor): boolean {
  const [sweeping, setSweeping] = useState(false);
  useEffect(() => {
    const listening = new AbortController();
    editor.view.dom.addEventListener('mousedown', () => setSweeping(true), { signal: listening.signal });
    for (const end of ['mouseup', 'dragend'])
      addEventListener(end, () => setSweeping(false), { signal: listening.signal });
    return () => listening.abort();
  }, [editor]);
  return sweeping;
}

export function SelectionToolbar({ editor }: { editor: Editor }) {
  const selected = useEditorState({ editor, selector: selectedText });
  const [menuOpen, setMenuOpen] = useState(false);
  const sweeping = useSweeping(editor);
  if (!selected || sweeping || !(selected.focused || menuOpen)) return null;

  const { from, to, active, style } = selected;
  return (
    <Floating
      editor={editor}
      from={from}
      to={to}
      // A phone shows its own menu above a selection.
      placement={matchMedia('(pointer: coarse)').matches ? 'bottom' : 'top-start'}
      role="toolbar"
      aria-label="Format"
      className="flex items-center gap-0.5 p-1"
      onMouseDown={(event) => event.preventDefault()}
    >
      <Menu
        open={menuOpen}
        onOpenChange={setMenuOpen}
        onCloseAutoFocus={backToPage(editor)}
        trigger={
          <Button variant="ghost" aria-label={`Turn ${style} into`} className="!px-2">
            {style}
            <ChevronDown aria-hidden className="size-3.5" />
          </Button>
        }
      >
        <TurnIntoItems editor={editor} />
      </Menu>
      <span className="mx-0.5 h-5 w-px bg-line" />
      {marks.map(({ name, label, icon, keys }) => (
        <IconButton
          key={name}
          icon={icon}
          label={label}
          shortcut={shortcutLabel(keys)}
          aria-pressed={active.includes(name)}
          onClick={() => editor.commands.toggleMark(name)}
        />
      ))}
      <IconButton icon={Radical} label="Inline maths" onClick={() => insertInlineMath(editor)} />
      <IconButton
        icon={Link}
        label="Link"
        shortcut={shortcutLabel('Mod+K')}
        aria-pressed={active.includes('link')}
        onClick={() => editor.storage.page.question.set({ about: 'link' })}
      />
    </Floating>
  );
}
