import { expect, onTestFinished, test, vi } from 'vitest';
import { afterPaint, stopWaiting, waitForPaint } from './paint-first';

test('a letter that is read after the paint is sent behind the letters before it', () => {
  vi.stubGlobal('document', { hidden: false });
  for (const name of ['requestAnimationFrame', 'addEventListener']) vi.stubGlobal(name, () => {});
  onTestFinished(() => void vi.unstubAllGlobals());
  const sent: string[] = [];
  const send = (letter: string) => afterPaint(() => sent.push(letter));

  waitForPaint();
  afterPaint(() => send('second'));
  send('first');
  expect(sent).toEqual([]);
  stopWaiting();
  send('third');
  expect(sent).toEqual(['first', 'second', 'third']);
});
