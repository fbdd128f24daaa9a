import { expect, test } from 'vitest';
import { withLinks } from './links';

const swap = (page: string) => withLinks(page, (target) => (/^old/.test(target) ? 'new' : undefined));

test.each([
  ['[a](old) and ![b](old "Title")', '[a](new) and ![b](new "Title")'],
  ['[a](old#part)\r\n[b](other)\r\n', '[a](new#part)\r\n[b](other)\r\n'],
  ['[a](<old name>) [b](old(1).png)', '[a](new) [b](new)'],
  ['[ref]: old\n[^note]: old\n', '[ref]: new\n[^note]: old\n'],
  ['```vance-embed\nuri: "old"\n```\n', '```vance-embed\nuri: "new"\n```\n'],
])('changes the links in %j', (page, expected) => {
  expect(swap(page)).toBe(expected);
});

test.each(['`[a](old)`', '````md\n```\n[a](old)\n```\n````\n', '```yaml\nuri: old\n```\n'])(
  'leaves the code %j alone',
  (page) => {
    expect(swap(page)).toBe(page);
  },
);
