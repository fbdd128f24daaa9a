import { expect, test } from 'vitest';
import { afterEvent, isAtRisk, type LinkEvent, noReceipts, saveStateOf } from './receipts';

test('an edit is saved only once the server has stored it', () => {
  const story: [LinkEvent, string, boolean][] = [
    [{ type: 'up' }, 'saved', false],
    [{ type: 'edited' }, 'unsaved', true],
    [{ type: 'received', count: 1 }, 'unsaved', false],
    [{ type: 'down' }, 'offline', true],
    [{ type: 'up' }, 'unsaved', true],
    [{ type: 'received', count: 1 }, 'unsaved', false],
    [{ type: 'save-failed', message: 'The disk is full.' }, 'failed', true],
    [{ type: 'edited' }, 'failed', true],
    [{ type: 'stored', count: 1 }, 'unsaved', true],
    [{ type: 'stored', count: 2 }, 'saved', false],
    [{ type: 'down' }, 'offline', false],
  ];
  let receipts = noReceipts;
  for (const [event, state, atRisk] of story) {
    receipts = afterEvent(receipts, event);
    expect([event, saveStateOf(receipts), isAtRisk(receipts)]).toEqual([event, state, atRisk]);
  }
});
