import { setImmediate as settle } from 'node:timers/promises';
import { expect, test } from 'vitest';
import { createTurns } from './turns';

test("a person's runs past their share wait in order, and hold up nobody else", async () => {
  const takeTurn = createTurns(2);
  const begun = new Map<string, () => void>();
  const stopper = new AbortController();
  const ask = (person: string, name: string, { signal } = new AbortController()) =>
    void takeTurn(person, signal).then((end) => begun.set(name, end));
  ask('busy', 'first');
  ask('busy', 'second');
  ask('busy', 'stopped', stopper);
  ask('busy', 'fourth');
  ask('other', 'other');
  await settle();
  expect([...begun.keys()]).toEqual(['first', 'second', 'other']);

  stopper.abort();
  await settle();
  begun.get('stopped')!();
  await settle();
  expect(begun.has('fourth')).toBe(false);
  begun.get('first')!();
  await settle();
  expect(begun.has('fourth')).toBe(true);
});
