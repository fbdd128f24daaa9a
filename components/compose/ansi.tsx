import Anser from 'anser';
import type { CSSProperties, ReactNode } from 'react';
import { LongText } from '@/components/outputs/long-text';

/** Beyond this, the start of a log loses its colours, since each stretch is an element. */
const MAX_STRETCHES = 4000;

/** The terminal's eight colours, as shades that can be read in both themes. */
const named: Record<string, string> = {
  black: 'var(--color-muted)',
  red: 'var(--color-danger)',
  green: 'var(--color-success)',
  yellow: 'var(--color-warn)',
  blue: 'var(--color-accent)',
  magenta: 'light-dark(#a626a4, #d9a0f0)',
  cyan: 'light-dark(#0e7490, #6fd0dd)',
  white: 'var(--color-muted)',
};

function colourOf(name: string | null, exact: string | null): string | undefined {
  if (exact) return `rgb(${exact})`;
  const index = Number(/^ansi-palette-(\d+)$/.exec(name ?? '')?.[1]);
  if (index >= 232) return `rgb(${Array(3).fill(8 + 10 * (index - 232))})`;
  if (index >= 16) {
    const steps = [36, 6, 1].map((size) => Math.floor((index - 16) / size) % 6);
    return `rgb(${steps.map((step) => step && 55 + 40 * step)})`;
  }
  return named[name?.split('-').at(-1) ?? ''];
}

function styleOf({ fg, bg, fg_truecolor, bg_truecolor, decorations }: Anser.AnserJsonEntry): CSSProperties {
  const background = colourOf(bg, bg_truecolor);
  return {
    color: colourOf(fg, fg_truecolor),
    background: background && `color-mix(in srgb, ${background} 25%, transparent)`,
    fontWeight: decorations.includes('bold') ? 700 : undefined,
    fontStyle: decorations.includes('italic') ? 'italic' : undefined,
    textDecoration: decorations.includes('underline') ? 'underline' : undefined,
    opacity: decorations.includes('dim') ? 0.75 : undefined,
  };
}

// biome-ignore lint/suspicious/noControlCharactersInRegex: these are the terminal's title and link sequences
const COMMANDS = /\x1b\][^\x07\x1b\n]*(\x07|\x1b\\)|\x1b\([AB]/g;

export default function Ansi({ text }: { text: string }): ReactNode {
  const stretches = Anser.ansiToJson(text.replace(COMMANDS, ''), { use_classes: true, remove_empty: true });
  const plain = stretches.splice(0, Math.max(0, stretches.length - MAX_STRETCHES));
  return (
    <>
      <LongText text={plain.map(({ content }) => content).join('')} />
      {[...stretches.entries()].map(([place, stretch]) => (
        <span key={place} style={styleOf(stretch)}>
          <LongText text={stretch.content} />
        </span>
      ))}
    </>
  );
}
