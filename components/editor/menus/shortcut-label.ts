import { isMacOS } from '@tiptap/core';

export function shortcutLabel(keys: string): string {
  return keys.replace('Mod+', isMacOS() ? '⌘' : 'Ctrl+');
}
