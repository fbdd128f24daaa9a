import fc from 'fast-check';
import { expect, it } from 'vitest';
import { createLog } from './log';

it('joins a character that was split over two writes, and keeps colour', () => {
  const log = createLog();
  for (const byte of Buffer.from('\x1b[31mcafé €\x1b[0m\n')) log.write(Uint8Array.of(byte));
  expect(log.text()).toBe('\x1b[31mcafé €\x1b[0m\n');
});

it('shows only the last drawing of a progress bar', () => {
  const log = createLog();
  log.write(Buffer.from('start\r\n10%\r50%\r100%\ndone 1\rdone 2\r'));
  expect(log.text()).toBe('start\n100%\ndone 2');
});

it('keeps whole lines at both ends and says how much is missing', () => {
  const log = createLog(12, 12);
  for (let n = 1000; n < 2000; n++) log.write(Buffer.from(`${n}\n`));
  expect(log.text()).toBe('1000\n1001\n[4,981 bytes of output left out]\n1998\n1999\n');
  expect(log.last(7)).toBe('1999\n');
  expect(log.size).toBe(5000);
});

it('keeps a true start and end however the bytes arrive', () => {
  const chunk = fc.string({ unit: fc.constantFrom('a', 'é', '€', '😀'), maxLength: 60, size: 'max' });
  fc.assert(
    fc.property(fc.array(chunk), fc.nat(80), (chunks, count) => {
      const log = createLog(16, 32);
      for (const text of chunks) log.write(Buffer.from(text));
      const all = chunks.join('');
      const [head, , tail] = log.text().split('\n');
      if (Buffer.byteLength(all) <= 48) expect(log.text()).toBe(all);
      else
        expect([all.startsWith(head!), all.endsWith(tail!), Buffer.byteLength(tail!) > 28]).toEqual([
          true,
          true,
          true,
        ]);
      expect(all.endsWith(log.last(count))).toBe(true);
    }),
    { seed: 2 },
  );
});
