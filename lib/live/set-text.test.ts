import fc from 'fast-check';
import { expect, test } from 'vitest';
import * as Y from 'yjs';
import { toLf } from './line-ends';
import { setText } from './set-text';

test('any text becomes any other, with LF line ends', () => {
  const lines = fc.string({ unit: fc.constantFrom('a', 'b', '\n', '\r\n', '😀', '😁'), size: 'medium' });
  const property = fc.property(fc.array(lines), (values) => {
    const text = new Y.Doc().getText();
    for (const value of values) {
      setText(text, value);
      expect(text.toString()).toBe(toLf(value));
    }
  });
  fc.assert(property, { seed: 1 });
});

test('a cursor between two changed lines stays on its character', () => {
  const doc = new Y.Doc();
  const text = doc.getText();
  setText(text, 'one\ntwo\nthree');
  const cursor = Y.createRelativePositionFromTypeIndex(text, 5);
  setText(text, 'first\ntwo\nlast');
  expect(Y.createAbsolutePositionFromRelativePosition(cursor, doc)?.index).toBe(7);
});
