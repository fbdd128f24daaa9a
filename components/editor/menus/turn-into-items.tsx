import type { Editor } from '@tiptap/core';
import { MenuItem } from '@/components/ui/menu';
import { currentStyle, textStyles, turnInto } from './text-styles';

export function TurnIntoItems({ editor }: { editor: Editor }) {
  const current = currentStyle(editor);
  return textStyles.map((style) => (
    <MenuItem
      key={style.label}
      icon={style.icon}
      checked={style === current}
      onSelect={() => turnInto(editor, style)}
    >
      {style.label}
    </MenuItem>
  ));
}

/** For a menu's `onCloseAutoFocus`: typing goes on in the page, unless the chosen item sent the focus elsewhere. */
export function backToPage(editor: Editor): (event: Event) => void {
  return (event) => {
    event.preventDefault();
    if (document.activeElement === document.body && !editor.isDestroyed) editor.view.focus();
  };
}
