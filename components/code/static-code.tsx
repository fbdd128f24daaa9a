import { type CSSProperties, type ReactNode, useRef } from 'react';
import type * as Y from 'yjs';
import { type Cursor, offsetOf } from './cursors';
import { Highlighted } from './highlighted';
import { boxStyle, metrics, textStyle } from './metrics';
import type { Problem, Selected } from './surface';
import { useNear } from './use-near';
import { useText } from './use-text';

interface Props {
  text: Y.Text;
  language: string;
  label: string;
  prose: boolean;
  placeholder?: string;
  problem?: Problem;
  cursors: Cursor[];
  /** Left out when the text cannot be changed. */
  onEnter?: (selected: Selected) => void;
  /** The text field that lies over the code while it is typed in. */
  field?: ReactNode;
}

function selectedIn(element: HTMLElement, length: number): Selected {
  const { anchorNode, anchorOffset = 0, focusNode, focusOffset = 0 } = getSelection() ?? {};
  const offset = (node: Node | null | undefined, within: number): number => {
    if (!node || !element.contains(node)) return length;
    const before = new Range();
    before.setStart(element, 0);
    before.setEnd(node, within);
    return Math.min(before.toString().length, length);
  };
  return { anchor: offset(anchorNode, anchorOffset), head: offset(focusNode, focusOffset) };
}

/** Ordinary text that the browser can find, laid out exactly as the editor would. */
export function StaticCode({
  text,
  language,
  label,
  prose,
  placeholder,
  problem,
  cursors,
  onEnter,
  field,
}: Props) {
  const ref = useRef<HTMLDivElement>(null);
  const pressed = useRef(false);
  const code = useText(text);
  const near = useNear(ref);
  const box = boxStyle(prose);
  const lines = code.split('\n');
  // With a set height a scroll bar lies in the padding, as the editor's does.
  const height = prose ? undefined : lines.length * metrics.lineHeight + 2 * metrics.padding;

  return (
    <div className="overflow-x-auto overflow-y-hidden" style={{ height }}>
      <div className={prose ? 'relative' : 'relative w-max min-w-full'}>
        {problem && !prose && problem.line <= lines.length && (
          <div
            className="code-problem-line absolute inset-x-0"
            data-line={problem.line}
            style={{
              top: metrics.padding + (problem.line - 1) * metrics.lineHeight,
              height: metrics.lineHeight,
            }}
          />
        )}
        {!prose && (
          <div
            aria-hidden
            className="code-gutter absolute whitespace-pre text-right text-faint"
            data-lines={lines.map((_, index) => index + 1).join('\n')}
            style={{ ...textStyle, top: metrics.padding, width: metrics.gutter - metrics.gutterGap }}
          />
        )}
        {!code && placeholder && (
          <div aria-hidden className="absolute inset-0 text-faint" style={box}>
            {placeholder}
          </div>
        )}
        {/* biome-ignore lint/a11y/useSemanticElements: a real field cannot colour its text, and replaces this on focus */}
        <div
          ref={ref}
          role="textbox"
          aria-label={label}
          aria-multiline
          aria-readonly={!onEnter}
          aria-hidden={field ? true : undefined}
          tabIndex={field ? -1 : 0}
          className="relative cursor-text select-text outline-none"
          style={box}
          onMouseDown={({ currentTarget, button }) => {
            pressed.current = true;
            // A drag that selects may end anywhere.
            const release = (): void => {
              pressed.current = false;
              if (button === 0) onEnter?.(selectedIn(currentTarget, text.length));
            };
            addEventListener('mouseup', release, { once: true });
          }}
          onFocus={() => pressed.current || onEnter?.({ anchor: 0, head: 0 })}
        >
          <Highlighted code={code} language={language} later={!near} />
          {lines.at(-1) === '' && <br />}
        </div>
        {cursors.map((cursor) => (
          <div key={cursor.client} aria-hidden className="invisible absolute inset-0" style={box}>
            {code.slice(0, offsetOf(cursor, text))}
            <span className="code-cursor" style={{ '--person': cursor.person.color } as CSSProperties}>
              <span>{cursor.person.name}</span>
            </span>
          </div>
        ))}
        {field}
      </div>
    </div>
  );
}
