import { expect, test } from 'vitest';
import { mergeDraft } from './merge';

const base = 'a\n\nb\n\nc\n\nd\n';

test('keeps a change that somebody else made elsewhere', () => {
  expect(mergeDraft({ base, text: base.replace('a', 'A') }, `${base}\ne\n`)).toBe('A\n\nb\n\nc\n\nd\n\ne\n');
});

test('refuses when both changed one line', () => {
  expect(mergeDraft({ base, text: base.replace('b', 'mine') }, base.replace('b', 'theirs'))).toBeNull();
});

test('keeps the byte-order mark and the line ends of the stored text', () => {
  const stored = '\uFEFFa\r\n\r\nb\r\n';
  expect(mergeDraft({ base: stored, text: '\uFEFFa\n\nc\n' }, stored)).toBe('\uFEFFa\r\n\r\nc\r\n');
});
