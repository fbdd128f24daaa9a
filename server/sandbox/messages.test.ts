import fc from 'fast-check';
import { expect, test } from 'vitest';
import { splitMessages } from './messages';

const MARK = '\x1e0123456789';

test('text and messages come apart in order, wherever the chunks are cut', async () => {
  const piece = fc.constantFrom('é\n', 'text', '\x1e', '\x1e0123 ', 'MESSAGE');
  await fc.assert(
    fc.asyncProperty(fc.array(piece), fc.integer({ min: 1, max: 40 }), async (pieces, size) => {
      const bytes = Buffer.from(pieces.join('').replaceAll('MESSAGE', `${MARK}{"type":"call"}\n`));
      async function* chunks() {
        for (let at = 0; at < bytes.length; at += size) yield bytes.subarray(at, at + size);
      }
      const seen = [];
      for await (const item of splitMessages(chunks(), MARK))
        seen.push(Buffer.isBuffer(item) ? item : Buffer.from('MESSAGE'));
      expect(Buffer.concat(seen).toString()).toBe(pieces.join(''));
    }),
    { seed: 1 },
  );
});
