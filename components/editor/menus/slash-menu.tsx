import type { Editor } from '@tiptap/core';
import { Fragment, useEffect, useId } from 'react';
import { type Store, useStore } from '@/components/live/store';
import { Floating } from './floating';
import type { SlashState } from './slash-command';

/** The focus stays in the page, which points at the active row as a combobox would. */
export function SlashMenu({ editor, menu }: { editor: Editor; menu: Store<SlashState | null> }) {
  const state = useStore(menu);
  const id = useId();
  const activeId = state && `${id}-${state.items[state.active]?.label.replaceAll(' ', '-')}`;
  useEffect(() => {
    if (!activeId) return;
    const { dom } = editor.view;
    dom.setAttribute('aria-controls', id);
    dom.setAttribute('aria-activedescendant', activeId);
    document.getElementById(activeId)?.scrollIntoView({ block: 'nearest' });
    return () => {
      dom.removeAttribute('aria-controls');
      dom.removeAttribute('aria-activedescendant');
    };
  }, [editor, id, activeId]);
  if (!state) return null;

  const { from, items, query, active, choose } = state;
  return (
    <Floating
      editor={editor}
      from={from}
      to={from}
      placement="bottom-start"
      id={id}
      role="listbox"
      aria-label="Blocks"
      className="max-h-[min(22rem,42vh)] w-80 scroll-py-8 overflow-y-auto p-1"
      onMouseDown={(event) => event.preventDefault()}
    >
      {items.map((item, index) => (
        <Fragment key={item.label}>
          {query === '' && item.group !== items[index - 1]?.group && (
            <div aria-hidden className="px-2 pt-2 pb-1 font-medium text-muted text-xs">
              {item.group}
            </div>
          )}
          <button
            type="button"
            role="option"
            tabIndex={-1}
            id={index === active ? (activeId ?? undefined) : undefined}
            aria-selected={index === active}
            className="flex h-8 w-full items-center gap-2.5 rounded-md px-2 text-left aria-selected:bg-hover"
            onMouseMove={() => index === active || menu.set({ ...state, active: index })}
            onClick={() => choose(item)}
          >
            <item.icon aria-hidden className="size-4 text-muted" />
            <span className="flex-1">{item.label}</span>
            <span aria-hidden className="font-mono text-muted text-xs">
              {item.hint}
            </span>
          </button>
        </Fragment>
      ))}
    </Floating>
  );
}
