import fc from 'fast-check';
import { expect, test } from 'vitest';
import * as Y from 'yjs';
import { type Edit, editsOf, endOf, replaceText } from './edits';

test('the edits of any change turn the old text into the new', () => {
  const step = fc.tuple(fc.nat(30), fc.nat(4), fc.string({ maxLength: 4 }));
  fc.assert(
    fc.property(fc.string(), fc.array(step), (before, steps) => {
      const text = new Y.Doc().getText();
      text.insert(0, before);
      let edits: Edit[] = [];
      text.observe((event) => (edits = editsOf(event)));
      text.doc!.transact(() => {
        for (const [place, remove, insert] of steps) {
          const at = Math.min(place, text.length);
          text.delete(at, Math.min(remove, text.length - at));
          text.insert(at, insert);
        }
      });
      const after = edits.reduceRight(
        (s, { from, to, insert }) => s.slice(0, from) + insert + s.slice(to),
        before,
      );
      expect(after).toBe(text.toString());
      expect(after.slice(endOf(edits))).toBe(before.slice(edits.at(-1)?.to ?? 0));
    }),
    { seed: 1 },
  );
});

test('what one person appends survives another erasing the old text', () => {
  const [a, b] = [new Y.Doc(), new Y.Doc()];
  replaceText(a.getText(), 'oats');
  Y.applyUpdate(b, Y.encodeStateAsUpdate(a));
  replaceText(a.getText(), 'oats and rye');
  replaceText(b.getText(), '');
  Y.applyUpdate(b, Y.encodeStateAsUpdate(a));
  expect(b.getText().toString()).toBe(' and rye');
});
