import { Extension } from '@tiptap/core';
import { findSuggestionMatch, Suggestion } from '@tiptap/suggestion';
import type { Store } from '@/components/live/store';
import { slashItems } from './slash-items';
import { type SlashItem, searchItems } from './slash-search';

export interface SlashState {
  from: number;
  query: string;
  items: SlashItem[];
  active: number;
  choose(item: SlashItem): void;
}

export function slashCommand(menu: Store<SlashState | null>): Extension {
  return Extension.create({
    name: 'slashCommand',
    // Ahead of the lists and tables, which want Enter and Tab too.
    priority: 500,
    addProseMirrorPlugins() {
      const { editor } = this;
      const suggestion = Suggestion<SlashItem, SlashItem>({
        editor,
        char: '/',
        allowSpaces: true,
        dismissOnOutsideClick: false,
        allow: ({ state }) => !state.selection.$from.parent.type.spec.code,
        findSuggestionMatch(trigger) {
          const match = findSuggestionMatch(trigger);
          return match && searchItems(slashItems, match.query).length > 0 ? match : null;
        },
        // Moving the caret through a sentence that has a slash in it opens nothing.
        shouldShow: ({ transaction }) =>
          menu.get() !== null || (transaction.docChanged && transaction.getMeta('addToHistory') !== false),
        command({ range, props: item }) {
          editor.commands.deleteRange(range);
          item.run(editor);
        },
        render() {
          const show = ({
            range,
            query,
            command,
          }: {
            range: { from: number };
            query: string;
            command: SlashState['choose'];
          }) => {
            const shown = menu.get();
            const active = shown?.query === query ? shown.active : 0;
            menu.set({
              from: range.from,
              query,
              items: searchItems(slashItems, query),
              active,
              choose: command,
            });
          };
          return {
            onBeforeStart: show,
            onBeforeUpdate: show,
            onExit: () => menu.set(null),
            onKeyDown({ event: { key } }) {
              const shown = menu.get();
              const item = shown?.items[shown.active];
              if (!shown || !item) return false;
              const step = { ArrowDown: 1, ArrowUp: shown.items.length - 1 }[key];
              if (step !== undefined)
                menu.set({ ...shown, active: (shown.active + step) % shown.items.length });
              else if (key === 'Enter' || key === 'Tab') shown.choose(item);
              else return false;
              return true;
            },
          };
        },
      });
      return [suggestion];
    },
  });
}
