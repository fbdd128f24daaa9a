import { expect, test } from 'vitest';
import { bindRole, briefWorker, dispatchProblems, dispatchSchema } from '@/lib/ledger/dispatch';
import { sha256Of } from '@/server/runner/evidence/snapshot';
import { findDrift, generateRoleBodies } from './role-bodies';

const roles = [
  'sales/writer',
  'audit/reviewer',
  'audit/counter',
  'damogran/isolated-worker',
  'damogran/arthur',
].map((it) => {
  const [owner, name] = it.split('/');
  return { owner, name, version: '3', body: `You are the ${name}.\n` };
});
const registry = { owner: 'sales', needs: ['audit', 'damogran'], roles };
const dispatch = dispatchSchema.parse({ roles: ['writer', 'audit/reviewer', 'audit/counter'] });
const inline = dispatchSchema.parse({ inline_workers: true, isolated: true });

test('roles are exact, exist, and come from an owner that is needed', () => {
  expect(dispatchProblems(dispatch, registry)).toEqual([]);
  expect(bindRole(dispatch, registry, 'sales/writer')).toBe(roles[0]);
  expect(() => bindRole(dispatch, registry, 'reviewer')).toThrow('not listed');
  expect(() => bindRole(dispatch, { ...registry, needs: [] }, 'audit/reviewer')).toThrow(
    'not declared as needed',
  );
  expect(dispatchProblems({ ...dispatch, roles: ['audit/x'] }, registry)).toEqual([
    'There is no role "audit/x".',
  ]);
  for (const role of ['audit/*', '../x', '/x', '']) {
    expect(dispatchSchema.safeParse({ roles: [role] }).success).toBe(false);
  }
});

test('inline_workers binds the built-in worker alone, and needs isolation and its owner', () => {
  expect(bindRole(inline, registry, 'isolated-worker')).toBe(roles[3]);
  for (const role of ['damogran/arthur', 'writer'])
    expect(() => bindRole(inline, registry, role)).toThrow('not listed');
  expect(() => bindRole(dispatch, registry, 'isolated-worker')).toThrow('not listed');
  expect(dispatchSchema.safeParse({ inline_workers: true }).success).toBe(false);
  expect(dispatchSchema.safeParse({ inline_workers: ['writer'], isolated: true }).success).toBe(false);
  const listed = dispatchSchema.parse({ roles: ['damogran/isolated-worker'] });
  expect(() => bindRole(listed, registry, 'damogran/isolated-worker')).toThrow('isolated: true');
  expect(dispatchProblems(inline, { ...registry, needs: [] })).toHaveLength(1);
});

test('an isolated worker gets its task and its report contract, and no conversation', () => {
  const assignment = { role: 'writer', task: 'Sum it', report: 'One line', conversation: ['earlier'] };
  expect(briefWorker(dispatch, registry, assignment).conversation).toEqual(['earlier']);
  const isolated = briefWorker({ ...dispatch, isolated: true }, registry, assignment);
  expect(isolated).toEqual({ ...assignment, role: roles[0], conversation: [] });
  expect(() => briefWorker(dispatch, registry, { ...assignment, report: ' ' })).toThrow('its report');
  expect(() => briefWorker(dispatch, registry, { ...assignment, task: ' ' })).toThrow('needs a task');
});

test('only outside roles in use are generated, and any difference is drift', () => {
  const path = 'contracts/dispatch/audit/reviewer.md';
  const generate = (change = {}) =>
    generateRoleBodies(dispatch, { ...registry, roles: roles.map((it) => ({ ...it, ...change })) }, [
      'writer',
      'audit/reviewer',
    ]);
  const stored = generate();
  expect([...stored.keys()]).toEqual([path]);
  for (const part of ['owner: "audit"', 'version: "3"', sha256Of(roles[1].body), roles[1].body]) {
    expect(stored.get(path)).toContain(part);
  }
  expect(findDrift(generate(), stored)).toEqual([]);
  for (const change of [{ body: 'New' }, { version: '4' }]) {
    expect(findDrift(generate(change), stored)).toEqual([{ path, problem: 'changed' }]);
  }
  expect(findDrift(stored, new Map())).toEqual([{ path, problem: 'missing' }]);
  expect(findDrift(new Map(), stored)).toEqual([{ path, problem: 'unused' }]);
});
