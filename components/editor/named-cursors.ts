/**
 * Shows where the others are in the prose, and tells them where this person is. The library's own plugin sends a caret
 * with every key, and finds everybody's place from the top of the page on every edit, which is too much for a crowd.
 */
import { type EditorState, Plugin, PluginKey, type Transaction } from '@tiptap/pm/state';
import { Decoration, DecorationSet, type EditorView } from '@tiptap/pm/view';
import {
  absolutePositionToRelativePosition,
  relativePositionToAbsolutePosition,
  ySyncPluginKey,
} from '@tiptap/y-tiptap';
import type { Awareness } from 'y-protocols/awareness';
import * as Y from 'yjs';
import { afterPaint } from '@/components/live/paint-first';
import { type Person, personIn } from '@/components/live/people';
import { bindingOf } from './binding';

interface Place {
  person: Person;
  anchor: number;
  head: number;
}

interface Cursors {
  /** By client. Null while a place has to be looked up again. */
  places: Map<number, Place | null>;
  drawn: DecorationSet;
}

/** Its meta lists the clients whose awareness has changed. */
const key = new PluginKey<Cursors>('namedCursors');

/** Tied to the character on its right, so that typing does not change it. */
function sharedPosition(state: EditorState, pos: number): unknown {
  const { doc, type, mapping } = bindingOf({ state });
  const left = absolutePositionToRelativePosition(pos, type, mapping);
  const at = Y.createAbsolutePositionFromRelativePosition(left, doc);
  return Y.relativePositionToJSON(at ? Y.createRelativePositionFromTypeIndex(at.type, at.index) : left);
}

function shareSelection(view: EditorView, awareness: Awareness): void {
  const { state } = view;
  const { anchor, head } = state.selection;
  const isShown = view.hasFocus() && !bindingOf(view).invalidContentError;
  const cursor = isShown
    ? { anchor: sharedPosition(state, anchor), head: sharedPosition(state, head) }
    : undefined;
  if (JSON.stringify(cursor) !== JSON.stringify(awareness.getLocalState()?.cursor))
    awareness.setLocalStateField('cursor', cursor);
}

function lookUp(state: EditorState, presence: Record<string, unknown>): Place | null {
  const { doc, type, mapping, invalidContentError } = bindingOf({ state });
  const person = personIn(presence);
  if (!person || invalidContentError) return null;
  try {
    const cursor = presence.cursor as Record<string, unknown>;
    const [anchor, head] = [cursor.anchor, cursor.head].map((json) =>
      relativePositionToAbsolutePosition(doc, type, Y.createRelativePositionFromJSON(json), mapping),
    );
    return typeof anchor === 'number' && typeof head === 'number' ? { person, anchor, head } : null;
  } catch {
    // Another tab wrote something that is no position; it simply has no cursor.
    return null;
  }
}

function carried(place: Place, { mapping }: Transaction): Place | null {
  const [anchor, head] = [mapping.mapResult(place.anchor, -1), mapping.mapResult(place.head, -1)];
  return anchor.deleted || head.deleted ? null : { ...place, anchor: anchor.pos, head: head.pos };
}

function decorationsOf({ person, anchor, head }: Place, client: number): Decoration[] {
  function caret(): HTMLElement {
    const element = Object.assign(document.createElement('span'), {
      className: 'page-caret',
      ariaHidden: 'true',
    });
    element.dataset.name = person.name;
    element.style.setProperty('--person', person.color);
    return element;
  }
  const shade = { style: `background-color: ${person.color}33` };
  return [
    Decoration.widget(head, caret, { key: `${client}`, side: 10 }),
    ...(anchor === head ? [] : [Decoration.inline(Math.min(anchor, head), Math.max(anchor, head), shade)]),
  ];
}

export function namedCursors(awareness: Awareness): Plugin<Cursors> {
  function apply(tr: Transaction, old: Cursors, state: EditorState): Cursors {
    const moved: number[] | undefined = tr.getMeta(key);
    if (!tr.docChanged && !moved) return old;
    // This person's own edit reaches the shared tree only afterwards.
    const treeIsCurrent = !tr.docChanged || tr.getMeta(ySyncPluginKey);
    const places: Cursors['places'] = new Map();
    for (const [client, presence] of awareness.getStates()) {
      if (client === awareness.clientID || !presence.cursor) continue;
      const known = moved?.includes(client) ? null : old.places.get(client);
      places.set(client, (known && carried(known, tr)) ?? (treeIsCurrent ? lookUp(state, presence) : null));
    }
    const decorations = [...places].flatMap(([client, place]) => (place ? decorationsOf(place, client) : []));
    return { places, drawn: DecorationSet.create(tr.doc, decorations) };
  }

  function view(view: EditorView) {
    const listening = new AbortController();
    const moved = new Set<number>();
    let isDue = false;
    function redraw(): void {
      const clients = [...moved];
      moved.clear();
      isDue = false;
      if (!listening.signal.aborted) view.dispatch(view.state.tr.setMeta(key, clients));
    }
    function redrawSoon(): void {
      if (!isDue) setTimeout(afterPaint, 0, redraw);
      isDue = true;
    }
    function onChange(changes: Record<string, number[]>, origin: unknown): void {
      if (origin === 'local') return;
      for (const client of Object.values(changes).flat()) moved.add(client);
      redrawSoon();
    }
    const share = () => shareSelection(view, awareness);
    for (const type of ['focusin', 'focusout'])
      view.dom.addEventListener(type, share, { signal: listening.signal });
    awareness.on('change', onChange);
    redrawSoon();
    return {
      update(_: EditorView, before: EditorState): void {
        share();
        const someAreLost = [...(key.getState(view.state)?.places.values() ?? [])].includes(null);
        if (someAreLost && before.doc !== view.state.doc) redrawSoon();
      },
      destroy(): void {
        listening.abort();
        awareness.off('change', onChange);
        awareness.setLocalStateField('cursor', undefined);
      },
    };
  }

  return new Plugin<Cursors>({
    key,
    state: { init: () => ({ places: new Map(), drawn: DecorationSet.empty }), apply },
    props: { decorations: (state) => key.getState(state)?.drawn },
    view,
  });
}
