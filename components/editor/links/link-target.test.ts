import fc from 'fast-check';
import { expect, test } from 'vitest';
import { completeAddress, linkTarget } from './link-target';

const from = { projectId: 'p1', path: 'app/guide/intro.workpage.md', baseDir: 'app' };

test.each([
  ['vance:data/a%20b.csv', '/p/p1/app/data/a%20b.csv'],
  ['vance:/top.workpage.md#part', '/p/p1/top.workpage.md#part'],
  ['vance://other/x.md', '/p/other/x.md'],
  ['../next.workpage.md', '/p/p1/app/next.workpage.md'],
  ['#part', '#part'],
  ['/p/p2/x', '/p/p2/x'],
  ['https://example.com/a?b#c', 'https://example.com/a?b#c'],
  ['mailto:owner@example.com', 'mailto:owner@example.com'],
  ['vance:../../out', null],
  ['data:text/html,x', null],
  ['', null],
])('%s leads to %s', (href, target) => expect(linkTarget(href, from)).toBe(target));

test('no spelling of a script address gets through', () => {
  const noise = fc.constantFrom('', '', ' ', '\t', '\n', '\0', '\u0001', '/', '\\');
  fc.assert(
    fc.property(noise, noise, fc.mixedCase(fc.constant('script')), (before, within, word) => {
      const target = linkTarget(`${before}java${within}${word}:alert(1)`, from);
      if (target !== null) expect(new URL(target, 'https://example.com').protocol).toBe('https:');
    }),
    { seed: 1, numRuns: 500 },
  );
});

test.each([
  [' example.com/a ', 'https://example.com/a'],
  ['owner@example.com', 'mailto:owner@example.com'],
  ['plan.workpage.md', 'plan.workpage.md'],
  ['vance:a.csv', 'vance:a.csv'],
])('%s is completed to %s', (typed, address) => expect(completeAddress(typed)).toBe(address));
