import { expect, test } from 'vitest';
import type { RunNews, RunView } from '@/lib/runs/types';
import { createBoard } from './board';

const ran = (id: string) => ({ run: { id, status: 'success' } as RunView, storedOutputs: [] });
const news = (given: Partial<RunNews>): RunNews => ({
  cursor: '',
  full: false,
  blocks: {},
  pageRuns: [],
  ...given,
});

test('news about one block leaves the others untouched, and full news replaces everything', () => {
  const board = createBoard();
  board.hear(news({ blocks: { a: ran('1'), b: ran('2') } }));
  const before = board.block('b').get();
  board.hear(news({ blocks: { a: ran('3') } }));
  expect(board.block('b').get()).toBe(before);
  board.hear(news({ full: true, blocks: { a: ran('3') } }));
  expect(board.block('b').get().run).toBeNull();
});

test('a block is starting until a new run is heard of', () => {
  const board = createBoard();
  board.hear(news({ blocks: { a: ran('1') } }));
  board.update('a', { starting: true });
  board.hear(news({ blocks: { a: { ...ran('1'), outOfDate: 'Edited.' } } }));
  expect(board.block('a').get().starting).toBe(true);
  board.hear(news({ blocks: { a: ran('2') } }));
  expect(board.block('a').get()).toMatchObject({ starting: false, outOfDate: undefined });
});

test('Run All Until gives each unfinished block its turn', () => {
  const board = createBoard();
  board.hear(news({ pageRuns: [{ id: 'p', blockIds: ['a', 'b', 'c'], current: 1 }] }));
  expect(['a', 'b', 'c'].map((id) => board.block(id).get().turn?.now)).toEqual([undefined, true, false]);
  board.hear(news({}));
  expect(board.block('c').get().turn).toBeUndefined();
});
