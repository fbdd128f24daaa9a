import { bindRole, type Dispatch, identityOf, type Registry } from '@/lib/ledger/dispatch';
import { sha256Of } from '@/server/runner/evidence/snapshot';

const ROLE_BODIES_FOLDER = 'contracts/dispatch';

/** Texts by their path. */
type Bodies = ReadonlyMap<string, string>;

/** A copy of each role in `used` that has another owner. A role that is only listed gets none. */
export function generateRoleBodies(dispatch: Dispatch, registry: Registry, used: readonly string[]): Bodies {
  const outside = used
    .map((name) => bindRole(dispatch, registry, name))
    .filter((it) => it.owner !== registry.owner);
  return new Map(
    outside.map((role) => {
      const origin = {
        owner: role.owner,
        role: role.name,
        version: role.version,
        source_sha256: sha256Of(role.body),
      };
      const lines = Object.entries(origin).map(([key, value]) => `${key}: ${JSON.stringify(value)}`);
      const text = ['---', '# generated: edit the original role instead', ...lines, '---', role.body].join(
        '\n',
      );
      return [`${ROLE_BODIES_FOLDER}/${identityOf(role)}.md`, text];
    }),
  );
}

export interface Drift {
  path: string;
  problem: 'missing' | 'changed' | 'unused';
}

/** `stored` is all that lies under ROLE_BODIES_FOLDER. */
export function findDrift(generated: Bodies, stored: Bodies): Drift[] {
  return [...new Set([...generated.keys(), ...stored.keys()])].sort().flatMap((path): Drift[] => {
    if (generated.get(path) === stored.get(path)) return [];
    if (!stored.has(path)) return [{ path, problem: 'missing' }];
    return [{ path, problem: generated.has(path) ? 'changed' : 'unused' }];
  });
}
