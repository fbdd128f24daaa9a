import { expect, it } from 'vitest';
import { parseManifest } from './parse';
import { reachOf } from './reach';
import { formatVanceUri, formatWorkspaceUri, parseWorkspaceUri, resolveVanceUri } from './uri';

it.each([
  ['vance:a.csv', null, 'app/a.csv'],
  ['vance:./data/../a.csv', null, 'app/a.csv'],
  ['vance:../a.csv', null, 'a.csv'],
  ['vance:/x/a.csv', null, 'x/a.csv'],
  ['vance://other/x/a.csv', 'other', 'x/a.csv'],
  ['vance:my%20file.csv', null, 'app/my file.csv'],
  ['vance:50% off #1.csv', null, 'app/50% off #1.csv'],
])('resolves %s', (uri, project, path) => {
  expect(resolveVanceUri(uri, 'app')).toEqual({ project, path });
  expect(resolveVanceUri(formatVanceUri({ project, path }, 'app'), 'app')).toEqual({ project, path });
});

it.each([
  ['vance:../../a', 'leaves the project'],
  ['vance:%2e%2e/%2e%2e/a', 'leaves the project'],
  ['vance://other/../a', 'leaves the project'],
  ['vance://a.csv', 'write vance:a.csv'],
  ['vance:data/', 'names no document'],
  ['vance:a%00', 'control character'],
])('refuses %s', (uri, words) => {
  expect(() => resolveVanceUri(uri, 'app')).toThrow(words);
});

it('reads back a workspace URI, and refuses one that leaves the workspace', () => {
  expect(parseWorkspaceUri(formatWorkspaceUri('my work', 'a/1%20.png'))).toEqual({
    workspace: 'my work',
    path: 'a/1%20.png',
  });
  expect(() => parseWorkspaceUri('vance-workspace:/../a')).toThrow('not of the form');
  expect(() => parseWorkspaceUri('vance-workspace:/w/../other/a')).toThrow('leaves the workspace');
});

it('lists what a manifest touches', () => {
  const parsed = parseManifest(`
workspace: { name: w }
import:
  - { from: vance:a.csv, to: a }
  - { from: vance:/app/a.csv, to: b }
  - { from: "git:https://example.com/r.git", to: r, credentialAlias: forge }
tasks: [{ type: exec, command: ls, secrets: { A: key, B: key } }]
export: [{ from: a, to: "vance://other/b.csv" }]`);
  expect(parsed.ok && reachOf(parsed.manifest, 'app')).toEqual({
    reads: [{ project: null, path: 'app/a.csv' }],
    writes: [{ project: 'other', path: 'b.csv' }],
    secrets: ['forge', 'key'],
    remote: null,
  });
});
