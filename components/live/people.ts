import type { Awareness } from 'y-protocols/awareness';

/** The `user` field of an awareness state. */
export interface Person {
  id: string;
  name: string;
  color: string;
}

/** Each carries white text at a contrast of 4.5 or more. */
const colors = [
  '#c2410c',
  '#0f766e',
  '#7c3aed',
  '#be185d',
  '#1d4ed8',
  '#4d7c0f',
  '#a16207',
  '#0e7490',
] as const;

function colorOf(id: string): string {
  const hash = [...id].reduce((sum, char) => (sum * 31 + char.charCodeAt(0)) >>> 0, 0);
  return colors[hash % colors.length] ?? colors[0];
}

/** Other tabs write their own state, so nothing in it is taken on trust; the colour ends up in a style. */
export function personIn(state: Record<string, unknown> | null | undefined): Person | null {
  const { id, name } = (state?.user ?? {}) as Record<string, unknown>;
  return typeof id === 'string' && typeof name === 'string' ? { id, name, color: colorOf(id) } : null;
}

/** Everybody else who has the document open, once each however many tabs they use. */
export function othersIn(awareness: Awareness): Person[] {
  const me = personIn(awareness.getLocalState());
  const people = new Map<string, Person>();
  for (const state of awareness.getStates().values()) {
    const person = personIn(state);
    if (person && person.id !== me?.id) people.set(person.id, person);
  }
  return [...people.values()];
}
