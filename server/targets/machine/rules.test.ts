import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterAll, expect, test } from 'vitest';
import { visible } from './approval';
import { allows, readRules } from './rules';

const rules = { allow: ['make test', 'echo *', 'ls | wc -l', 'rsync * --dry-run'], allowEnv: ['API_*'] };

test.each(['make test', 'make test\n', 'echo "two words" $HOME', 'ls | wc -l', 'rsync a b --dry-run'])(
  'allows %j',
  (command) => expect(allows(rules, command, [])).toBe(true),
);

test.each([
  'make tests',
  'cmake test',
  'make test; date',
  'echo a; date',
  'echo a && date',
  'echo a | sh',
  'echo a\ndate',
  'echo $(date)',
  'echo `date`',
  'echo $[a]',
  'echo a > file',
  'rsync a b # --dry-run',
])('does not allow %j', (command) => expect(allows(rules, command, [])).toBe(false));

test('variables need a rule of their own, unless everything is allowed', () => {
  expect(allows(rules, 'make test', ['API_KEY', 'PARAM_YEAR'])).toBe(true);
  expect(allows(rules, 'make test', ['API_KEY', 'PATH'])).toBe(false);
  expect(allows({ allow: ['*'], allowEnv: [] }, 'a; b\nc', ['PATH'])).toBe(true);
});

test('the owner sees characters that a terminal would hide', () => {
  expect(visible('a\r\u001b[2K\u202eb\n\tc')).toBe('a\\u{d}\\u{1b}[2K\\u{202e}b\n\tc');
});

const folder = mkdtempSync(join(tmpdir(), 'damogran-rules-'));
afterAll(() => rmSync(folder, { recursive: true }));
function read(text: string) {
  writeFileSync(join(folder, 'permissions.yaml'), text);
  return readRules(join(folder, 'permissions.yaml'));
}

test('reads a file as people save it, and names what is wrong with one', () => {
  expect(read('\uFEFFallow:\r\n  - true\r\n  - make *\r\nallowEnv:\r\n')).toEqual({
    allow: ['true', 'make *'],
    allowEnv: [],
  });
  expect(read('# nothing yet\n')).toEqual({ allow: [], allowEnv: [] });
  expect(() => read('alow: [ls]')).toThrow('"alow"');
});
