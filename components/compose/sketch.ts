import type * as Y from 'yjs';
import { metrics } from '@/components/code/metrics';
import type { Store } from '@/components/live/store';
import type { BlockText } from '@/lib/live/layout';
import { scriptKindOf } from '@/lib/manifest/script-kinds';
import type { BlockView } from './board';
import { showsSource } from './looks';

/** The run bar, the code's padding and the frame. */
const CHROME = 38 + 2 * metrics.padding;
const TALLEST_LOG = 384;

const heightOf = (text: string): number => text.split('\n').length * metrics.lineHeight;

function sourceOf({ fence, script, settings }: BlockText): string {
  const all = settings.toString();
  const heading = [...all.matchAll(/^(?:title|description): +(.+)/gm)].map(([, words]) => words);
  const code = scriptKindOf(fence)
    ? showsSource(all) !== false && script.toString()
    : showsSource(all) && all;
  return [...heading, code].filter(Boolean).join('\n');
}

/**
 * Fills `element` with a block's words, at about the block's height, until the returned function is called. It stands
 * in for a block that is far from the screen: the browser can find and print its text, and it costs a single node.
 */
export function sketchBlock(element: HTMLElement, text: BlockText, view: Store<BlockView>): () => void {
  function redraw(): void {
    const source = sourceOf(text);
    const { run } = view.get();
    const log = (run?.tasks.map((task) => task.log + (task.error ?? '')).join('') ?? '').trimEnd();
    const logHeight = log ? Math.min(heightOf(log), TALLEST_LOG) + 2 * metrics.padding : 0;
    element.textContent = log ? `${source}\n\n\n\n${log}` : source;
    element.style.height = `${CHROME + heightOf(source) + logHeight}px`;
  }
  redraw();
  const texts: Y.Text[] = [text.script, text.settings];
  for (const each of texts) each.observe(redraw);
  const unsubscribe = view.subscribe(redraw);
  return () => {
    for (const each of texts) each.unobserve(redraw);
    unsubscribe();
  };
}
