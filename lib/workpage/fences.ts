import type { ComposeFence } from '@/lib/live/layout';
import { lineEndOf } from '@/lib/live/line-ends';
import { joinManaged, type Managed, splitManaged } from '@/lib/manifest/managed';
import { readFence, writeFence } from './fence';
import { headOf } from './front-matter';
import { topBlocks } from './top-blocks';

export interface PageFence {
  fence: ComposeFence;
  /** The manifest without its managed block, with LF line ends. */
  source: string;
  managed: Managed | null;
  /** The page's line that opens the fence, from 1. The manifest's line n is the page's line `line + n`. */
  line: number;
  start: number;
  end: number;
}

/** A page's compose blocks in order. A fence inside a list, a quote or other code is not one. */
export function listFences(page: string): PageFence[] {
  const offset = headOf(page).length;
  let [line, counted] = [1, 0];
  return topBlocks(page.slice(offset)).flatMap((block) => {
    const [start, end] = [offset + block.start, offset + block.end];
    const found = readFence(page.slice(start, end));
    if (!found) return [];
    line += page.slice(counted, start).match(/\r\n?|\n/g)?.length ?? 0;
    counted = start;
    return [{ fence: found.fence, ...splitManaged(found.body), line, start, end }];
  });
}

/** Sets or clears managed blocks, by index into `listFences`. Nothing else in the page changes. */
export function setFenceManaged(page: string, changes: Map<number, Managed | null>): string {
  let [text, copied] = ['', 0];
  for (const [index, { fence, source, start, end }] of listFences(page).entries()) {
    const managed = changes.get(index);
    if (managed === undefined) continue;
    const old = page.slice(start, end);
    text += page.slice(copied, start) + writeFence(fence, joinManaged(source, managed), old, lineEndOf(old));
    copied = end;
  }
  return text + page.slice(copied);
}
