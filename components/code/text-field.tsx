import { useEffectEvent, useLayoutEffect, useRef } from 'react';
import type * as Y from 'yjs';
import { editsOf, endOf, replaceText } from './edits';
import { boxStyle, indentOf } from './metrics';
import type { Selected, Surface, SurfaceProps } from './surface';

function selectedIn({ selectionStart, selectionEnd, selectionDirection }: HTMLTextAreaElement): Selected {
  return selectionDirection === 'backward'
    ? { anchor: selectionEnd, head: selectionStart }
    : { anchor: selectionStart, head: selectionEnd };
}

/** An invisible field over the static code. It takes the typing until Monaco is there, so no key is lost. */
export function TextField({ ref, text, language, label, prose, takeOver, onCaret }: SurfaceProps) {
  const fieldRef = useRef<HTMLTextAreaElement>(null);
  const composing = useRef(false);
  const start = useEffectEvent((surface: Surface) => {
    const selected = takeOver();
    ref(surface);
    if (selected) surface.focus(selected);
  });

  useLayoutEffect(() => {
    const field = fieldRef.current as HTMLTextAreaElement;
    field.value = text.toString();
    start({
      selected: () => selectedIn(field),
      focus({ anchor, head }) {
        field.setSelectionRange(
          Math.min(anchor, head),
          Math.max(anchor, head),
          head < anchor ? 'backward' : 'forward',
        );
        field.focus();
      },
      atEdge(direction) {
        const { value, selectionStart: at, selectionEnd } = field;
        return (
          at === selectionEnd && !(direction === 'up' ? value.slice(0, at) : value.slice(at)).includes('\n')
        );
      },
      isBusy: () => composing.current,
    });
    const follow = (event: Y.YTextEvent): void => {
      if (field.value === text.toString()) return;
      const edits = editsOf(event);
      for (const { from, to, insert } of edits.toReversed()) field.setRangeText(insert, from, to, 'preserve');
      if (event.transaction.local) field.setSelectionRange(endOf(edits), endOf(edits));
    };
    text.observe(follow);
    return () => text.unobserve(follow);
  }, [text]);

  return (
    <textarea
      ref={fieldRef}
      aria-label={label}
      spellCheck={false}
      autoCapitalize="off"
      autoCorrect="off"
      className="absolute inset-0 size-full resize-none overflow-hidden text-transparent caret-ink outline-none selection:bg-accent/25"
      style={boxStyle(prose)}
      onInput={({ currentTarget: field }) => replaceText(text, field.value, field.selectionStart)}
      onSelect={({ currentTarget }) => onCaret(selectedIn(currentTarget).head)}
      onCompositionStart={() => (composing.current = true)}
      onCompositionEnd={() => (composing.current = false)}
      onKeyDown={(event) => {
        if (event.key !== 'Tab' || event.shiftKey) return;
        event.preventDefault();
        const field = event.currentTarget;
        field.setRangeText(' '.repeat(indentOf(language)), field.selectionStart, field.selectionStart, 'end');
        replaceText(text, field.value, field.selectionStart);
      }}
    />
  );
}
