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
  slot.style.cssText = `display: block; -webkit-user-modify: read-write;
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

/** The caret's group and its neighbours: all that an arrow key reaches, and that a jump to the caret brings on screen. */
function groupsAtCaret(view: EditorView): Element[] {
  if (!view.dom.shadowRoot) return [];
  const { $head } = view.state.selection;
  const pos = $head.posAtIndex(Math.min($head.index(0), $head.doc.childCount - 1), 0);
  const own = (view.nodeDOM(pos) as Element).assignedSlot;
  return [own, own?.previousElementSibling, own?.nextElementSibling].filter((group) => !!group);
}

/** The groups that a key could take the caret to in one jump. The browser would step over one that it skips. */
function groupsInReach(own: Element | undefined, { key, ctrlKey, metaKey }: KeyboardEvent): Element[] {
  if (!own?.parentNode) return [];
  const groups = [...own.parentNode.children];
  if ((ctrlKey || metaKey) && /^(Home|End|ArrowUp|ArrowDown)$/.test(key))
    return groups.filter((_, index) => index === 0 || index === groups.length - 1);
  if (!key.startsWith('Page')) return [];
  const { top, bottom } = own.getBoundingClientRect();
  return groups.filter((group) => {
    const box = group.getBoundingClientRect();
    return box.bottom > top - 2 * innerHeight && box.top < bottom + 2 * innerHeight;
  });
}

function keepGrouped(view: EditorView): PluginView {
  const page = view.dom;
  const near = new Set<Element>();
  let atCaret: Element[] = [];
  let inReach: Element[] = [];

  // A group in use is a plain box, so that margins collapse across it and pop-ups are not clipped.
  function show(group: Element): void {
    const isInUse = near.has(group) || atCaret.includes(group) || inReach.includes(group);
    (group as HTMLElement).style.contentVisibility = isInUse ? 'visible' : 'auto';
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
    inReach = groupsInReach(atCaret[0], event);
    for (const group of [...before, ...inReach]) show(group);
  }

  /** A page that opens is not drawn whole. Later a new group is drawn once, so that nothing on screen moves. */
  function regroup(isOpening = false): void {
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
      if (isOpening) show(slot);
      if (slot === next) next = slot.nextElementSibling;
      else shadow.insertBefore(slot, next);
      slot.assign(...blocks);
      nearness.observe(slot);
    }
  }

  // Given the focus, Chrome puts the caret in the first group that it draws, and the editor takes that for a move.
  const keepCaret = () => page.shadowRoot && view.focus();

  const changes = new MutationObserver(() => regroup());
  changes.observe(page, { childList: true });
  page.addEventListener('keydown', onKey, true);
  page.addEventListener('focus', keepCaret);
  regroup();
  return {
    update(_, { doc: docBefore }) {
      // The editor scrolls to a new block before the observer would be called.
      if (changes.takeRecords().length > 0) regroup(docBefore.childCount === 1);
      const before = atCaret;
      atCaret = groupsAtCaret(view);
      for (const group of [...before, ...atCaret]) show(group);
    },
    destroy() {
      page.removeEventListener('keydown', onKey, true);
      page.removeEventListener('focus', keepCaret);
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
