import { expect, test } from 'vitest';
import { searchItems } from './slash-search';

const items = [
  { label: 'Python', keywords: 'compose-python py run' },
  { label: 'R', keywords: 'compose-r run' },
  { label: 'Compose', keywords: 'compose yaml run' },
  { label: 'Table of contents', keywords: 'toc' },
  { label: 'Table', keywords: 'table' },
];

test.each([
  ['compose', ['Compose', 'Python', 'R']],
  ['compose-p', ['Python']],
  ['R', ['R', 'Python', 'Compose']],
  ['table', ['Table', 'Table of contents']],
  ['tab con', ['Table of contents']],
  [' table', []],
  ['usr/bin', []],
])('/%s finds %j', (typed, labels) => {
  expect(searchItems(items, typed).map(({ label }) => label)).toEqual(labels);
});
