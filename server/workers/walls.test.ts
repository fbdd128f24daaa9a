import { expect, test } from 'vitest';
import type { Walls } from './protocol';
import { refuseLowerWalls } from './walls';

const usual: Walls = { confinement: { mode: 'on' }, network: 'public', networkAllow: [] };
const personal = { confinement: { mode: 'unavailable', reason: 'No bubblewrap.' } } as const;
const trusting = { confinement: { mode: 'off' } } as const;
const join = (server: Partial<Walls>, worker: Partial<Walls>) => () =>
  refuseLowerWalls({ ...usual, ...server }, { ...usual, ...worker });

test('a worker without a sandbox may serve only a server without one', () => {
  expect(join({}, personal)).toThrow('No bubblewrap.');
  expect(join({}, trusting)).toThrow('DAMOGRAN_SANDBOX');
  expect(join(personal, personal)).not.toThrow();
  expect(join(trusting, personal)).not.toThrow();
  expect(join(personal, {})).not.toThrow();
});

test("a worker's tasks may reach no more than the server's", () => {
  expect(join({ network: 'none' }, {})).toThrow('DAMOGRAN_NETWORK=none');
  expect(join({}, { networkAllow: ['db:5432'] })).toThrow('db:5432');
  expect(join({ networkAllow: ['db:5432'] }, { network: 'none' })).not.toThrow();
});
