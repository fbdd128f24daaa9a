/**
 * After each keystroke Chrome walks every child of the editor several times: to lay out, to paint, to find the pointer
 * and to tell the input method. ProseMirror needs those children flat, so a long page groups them in a shadow tree, where
 * it does not look. A group that is far from the screen is skipped whole, and can still be found, selected and printed.
 */
import { Extension } from '@tiptap/core';
import { Plugin, type PluginView } from '@tiptap/pm/state';
import type { EditorView } from '@tiptap/pm/view';
import { nearMargins } from '@/components/code/use-near';
import { isDesktopChrome } from './desktop-chrome';

const GROUP = 24;
const LONG_PAGE = 3 * GROUP;
/** In pixels. It stands until the group has been drawn once. */
const USUAL_BLOCK = 56;

interface Group {
  slot: HTMLSlotElement;
  blocks: Element[];
}

function newSlot(): HTMLSlotElement {
  const slot = document.createElement('slot');
  // A shadow tree does not inherit being editable, and the caret would stop at each group's end.
  slot.style.cssText = `display: block; -webkit-user-modify: read-write; content-visibility: auto;
    contain-intrinsic-height: auto ${GROUP * USUAL_BLOCK}px`;
  return slot;
}

/** Blocks stay in their slots where they can, since a change of slot lays a block out anew. */
function groupsOf(page: Element): Group[] {
  const groups: Group[] = [];
  const taken = new Set<HTMLSlotElement>();
  for (const block of page.children) {
    const last = groups.at(-1);
    const own = block.assignedSlot;
    if (own && !taken.has(own)) {
      taken.add(own);
      groups.push({ slot: own, blocks: [block] });
    } else if (last && last.blocks.length < (last.slot.isConnected ? 2 * GROUP : GROUP))
      last.blocks.push(block);
    else groups.push({ slot: newSlot(), blocks: [block] });
  }
  return groups;
}

function groupOfCaret(view: EditorView): Element | null {
  if (!view.dom.shadowRoot) return null;
  const { $head } = view.state.selection;
  const pos = $head.posAtIndex(Math.min($head.index(0), $head.doc.childCount - 1), 0);
  return (view.nodeDOM(pos) as Element).assignedSlot;
}

/** The groups that this key could take the caret to. The browser would step over one that it skips. */
function groupsInReach(own: Element | null, { key, ctrlKey, metaKey }: KeyboardEvent): Element[] {
  if (!own?.parentNode || !(ctrlKey || /^(Arrow|Page|Home|End)/.test(key))) return [];
  const groups = [...own.parentNode.children];
  const { top, bottom } = own.getBoundingClientRect();
  const reach = key.startsWith('Page') ? 2 * innerHeight : USUAL_BLOCK;
  return groups.filter((group, index) => {
    const box = group.getBoundingClientRect();
    const isAtAnEnd = index === 0 || index === groups.length - 1;
    return (box.bottom > top - reach && box.top < bottom + reach) || (isAtAnEnd && (ctrlKey || metaKey));
  });
}

function keepGrouped(view: EditorView): PluginView {
  const page = view.dom;
  const near = new Set<Element>();
  let inReach: Element[] = [];

  // Chrome would keep this one drawn by itself, but loses track of a caret whose block changes slots.
  let withCaret: Element | null = null;

  // A group in use is a plain box, so that margins collapse across it and pop-ups are not clipped.
  function show(group: Element | null): void {
    if (!(group instanceof HTMLElement)) return;
    const isInUse = near.has(group) || group === withCaret || inReach.includes(group);
    group.style.contentVisibility = isInUse ? 'visible' : 'auto';
  }
  const nearness = new IntersectionObserver((entries) => {
    for (const { target, isIntersecting } of entries) {
      if (isIntersecting) near.add(target);
      else near.delete(target);
      show(target);
    }
  }, nearMargins);
  function onKey(event: KeyboardEvent): void {
    const before = inReach;
    inReach = groupsInReach(withCaret, event);
    for (const group of [...before, ...inReach]) show(group);
  }

  function regroup(): void {
    if (!page.shadowRoot && page.childElementCount <= LONG_PAGE) return;
    const shadow = page.shadowRoot ?? page.attachShadow({ mode: 'open', slotAssignment: 'manual' });
    const groups = groupsOf(page);
    const kept = new Set<Element>(groups.map(({ slot }) => slot));
    for (const slot of [...shadow.children].filter((each) => !kept.has(each))) {
      nearness.unobserve(slot);
      near.delete(slot);
      slot.remove();
    }
    let next = shadow.firstElementChild;
    for (const { slot, blocks } of groups) {
      if (slot === next) next = slot.nextElementSibling;
      else shadow.insertBefore(slot, next);
      slot.assign(...blocks);
      nearness.observe(slot);
    }
  }

  const changes = new MutationObserver(regroup);
  changes.observe(page, { childList: true });
  page.addEventListener('keydown', onKey, true);
  regroup();
  return {
    update() {
      // The editor scrolls to a new block before the observer would be called.
      if (changes.takeRecords().length > 0) regroup();
      const before = withCaret;
      withCaret = groupOfCaret(view);
      if (withCaret !== before) for (const group of [before, withCaret]) show(group);
    },
    destroy() {
      page.removeEventListener('keydown', onKey, true);
      changes.disconnect();
      nearness.disconnect();
    },
  };
}

export const BlockGroups = Extension.create({
  name: 'blockGroups',
  addProseMirrorPlugins: () => (isDesktopChrome() ? [new Plugin({ view: keepGrouped })] : []),
});

/** Where a block is. A skipped group may not have its true height, so its blocks are all said to be where it is. */
export function boxOfBlock(block: Element): DOMRect {
  const group = block.assignedSlot;
  const isSkipped = group && !block.checkVisibility({ contentVisibilityAuto: true });
  return (isSkipped ? group : block).getBoundingClientRect();
}
