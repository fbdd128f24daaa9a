import fc from 'fast-check';
import { expect, it } from 'vitest';
import { createMask } from './mask';

it('masks a secret as it is commonly encoded, and each line of a long one', () => {
  const mask = createMask(['p@ss "wörd"', 'first-line\nsecond-line\n']);
  const forms = ['p@ss "wörd"', encodeURIComponent('p@ss "wörd"'), 'p@ss \\"wörd\\"', 'second-line'];
  expect(mask.text(forms.join(' '))).toBe('*** *** *** ***');
  expect(mask.text(Buffer.from('p@ss "wörd"').toString('base64'))).toBe('***');
});

it('holds back only what may become a secret', () => {
  const stream = createMask(['hunter2']).stream();
  const push = (text: string) => Buffer.from(stream.push(Buffer.from(text))).toString();
  expect([push('a hun'), push('ter2 and a hun'), push('t\n'), push('h')]).toEqual([
    'a ',
    '*** and a ',
    'hunt\n',
    '',
  ]);
  expect(Buffer.from(stream.end()).toString()).toBe('h');
});

it('shows exactly the characters that no secret covers, wherever the writes are split', () => {
  const word = (minLength: number) =>
    fc.string({ unit: fc.constantFrom('a', 'b', 'c'), minLength, maxLength: 4 });
  fc.assert(
    fc.property(fc.array(word(1), { maxLength: 3 }), fc.array(word(0)), (secrets, writes) => {
      const text = writes.join('');
      const isCovered = (at: number) =>
        secrets.some((secret) =>
          [...secret].some((_, back) => back <= at && text.startsWith(secret, at - back)),
        );
      const stream = createMask(secrets).stream();
      const shown = Buffer.concat([
        ...writes.map((write) => stream.push(Buffer.from(write))),
        stream.end(),
      ]).toString();
      expect(shown.replaceAll('*', '')).toBe([...text].filter((_, at) => !isCovered(at)).join(''));
      expect(shown).toBe(createMask(secrets).text(text));
    }),
    { seed: 3, numRuns: 1000 },
  );
});
