import fc from 'fast-check';
import { expect, test } from 'vitest';
import { parse } from 'yaml';
import { joinManaged, splitManaged } from './managed';

const output = { output: [{ path: 'a.csv', uri: 'vance-workspace:/w/a.csv', kind: 'records' }] };
const run = { run: { id: 'r1', startedAt: '2027-01-01T10:00:00.000Z' } };

test('the managed block is appended under its comment', () => {
  expect(joinManaged('tasks: []\n', output)).toBe(
    'tasks: []\n\n# generated — last run outputs (do not edit)\n$output:\n  - path: a.csv\n    uri: vance-workspace:/w/a.csv\n    kind: records\n',
  );
});

test('any source and any managed block come back exactly', () => {
  const source = fc.string({
    unit: fc.constantFrom('a: 1', '\n', '\r\n', ' ', '# generated', '  $output:', '|'),
  });
  const text = fc.string({ unit: fc.constantFrom(...'a1 \n\r:#*"\'-é', 'null'), size: 'medium' });
  const refs = fc.array(fc.record({ path: text, uri: text, title: text }, { noNullPrototype: true }));
  const managed = fc.oneof(fc.constant(null), fc.constant(run), fc.record({ output: refs }));
  const property = fc.property(source, managed, (source, managed) => {
    expect(splitManaged(joinManaged(source, managed))).toEqual({ source, managed });
  });
  fc.assert(property, { seed: 3, numRuns: 150 });
});

test.each(['a: 1\n', 'a: 1'])('text typed below the managed block is kept (%j)', (source) => {
  expect(splitManaged(`${joinManaged(source, output)}# note\ntitle: Below\n`)).toEqual({
    source: 'a: 1\n# note\ntitle: Below\n',
    managed: output,
  });
});

test('a block that the server cannot have written is left as it is', () => {
  const source = 'a: 1\n$output:\n  - my own words\n';
  expect(splitManaged(source)).toEqual({ source, managed: null });
});

test.each([output, run])('a typed managed block is stored, but is not read back as one', (managed) => {
  const typed = joinManaged('a: 1\n', managed);
  const stored = joinManaged(typed, null);
  expect(splitManaged(stored).managed).toBeNull();
  expect(parse(stored)).toEqual(parse(typed));
});

test('a typed block cannot be completed by the line end or fence that follows it', () => {
  for (const typed of ['$output: []', '$run:\n  id: a\n  startedAt: b', 'a: 1\r$output: []\n']) {
    expect(splitManaged(`${joinManaged(typed, null).replaceAll('\r', '\n')}\n`).managed).toBeNull();
  }
});
