import fc from 'fast-check';
import { expect, test } from 'vitest';
import type { Message } from '@/lib/agents/types';
import { Refusal } from '@/lib/errors';
import { cutResult, fitWindow, tokensOf } from './window';

const text = fc.nat(900).map((length) => 'é'.repeat(length));
/** A reply with calls, of which a stopped turn may have answered only some. */
const step = fc
  .tuple(fc.array(text, { minLength: 1, maxLength: 3 }), fc.nat(3))
  .map(([texts, answered]): Message[] => [
    {
      role: 'assistant',
      text: '',
      calls: texts.map((content, at) => ({ id: `${at}`, name: 'write', input: { content } })),
    },
    ...texts
      .slice(0, answered)
      .map((text, at): Message => ({ role: 'tool', callId: `${at}`, name: 'write', text, failed: false })),
  ]);
const turn = fc
  .tuple(text, fc.array(step, { maxLength: 4 }))
  .map(([text, steps]): Message[] => [
    { role: 'user', text },
    ...steps.flat(),
    { role: 'notice', text: 'Stopped.', failed: false },
  ]);

test('what is sent fits, holds the last question, and answers every call', () => {
  let shortenings = 0;
  const property = fc.property(
    fc.array(turn, { minLength: 1, maxLength: 5 }),
    fc.integer({ min: 500, max: 20_000 }),
    (turns, room) => {
      let fitted: ReturnType<typeof fitWindow>;
      try {
        fitted = fitWindow(turns.flat(), room);
      } catch (error) {
        expect(error).toBeInstanceOf(Refusal);
        // Only the last turn decides that nothing fits.
        expect(() => fitWindow(turns.at(-1)!, room)).toThrow(/too large/);
        return;
      }
      const { messages, shortened } = fitted;
      expect(tokensOf(messages)).toBeLessThanOrEqual(room);
      expect(messages[0]!.role).toBe('user');
      const questions = messages.filter(({ role }) => role === 'user');
      expect(questions).toEqual(turns.slice(shortened ? -questions.length : 0).map(([first]) => first));
      expect(messages.flatMap((message) => (message.role === 'tool' ? message.callId : []))).toEqual(
        messages.flatMap((message) =>
          message.role === 'assistant' ? message.calls.map(({ id }) => id) : [],
        ),
      );
      if (shortened) shortenings++;
    },
  );
  fc.assert(property, { seed: 5, numRuns: 200 });
  expect(shortenings).toBeGreaterThan(20);
});

test('a long result keeps both ends and says what is missing', () => {
  expect(cutResult('short', 10)).toBe('short');
  expect(cutResult(`start${'-'.repeat(100)}end`, 4)).toMatch(/^start-\n\[96 bytes are left out.*\]\n---end$/);
});
