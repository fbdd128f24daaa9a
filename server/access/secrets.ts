import { atLeast } from '@/lib/documents/types';
import type { Database } from '@/server/db';
import type { Actor } from './actor';
import type { Keys } from './keys';
import type { Area, Place, Policy } from './policy';

export type Secrets = ReturnType<typeof createSecrets>;

export function createSecrets({ db, policy, keys }: { db: Database; policy: Policy; keys: Keys }) {
  return {
    async list(actor: Actor, area: Area) {
      const where = await policy.requireOver(actor, 'manage', area);
      return db.secret.findMany({ where, select: { name: true, updatedAt: true }, orderBy: { name: 'asc' } });
    },

    async set(actor: Actor, area: Area, name: string, value: string): Promise<void> {
      const key = { ...(await policy.requireOver(actor, 'manage', area)), name };
      const sealed = keys.seal(value);
      await db.secret.upsert({
        where: { projectId_appId_name: key },
        create: { ...key, sealed },
        update: { sealed },
      });
    },

    async remove(actor: Actor, area: Area, name: string): Promise<void> {
      await db.secret.deleteMany({ where: { ...(await policy.requireOver(actor, 'manage', area)), name } });
    },

    /** For a run at a place: the app's secret, or else the project's if the person may run in all of the project. */
    async forRun(
      actor: Actor,
      place: Place,
      name: string,
    ): Promise<{ value: string; inApp: boolean; inProject: boolean } | undefined> {
      const app = await policy.appAt(place);
      const overProject = await policy.grantOver(actor, { projectId: place.projectId });
      const appIds = [
        ...(app ? [app.id] : []),
        ...(atLeast(overProject?.role ?? null, 'runner') ? [''] : []),
      ];
      const found = await db.secret.findMany({
        where: { projectId: place.projectId, name, appId: { in: appIds } },
        orderBy: { appId: 'desc' },
      });
      const [secret] = found;
      const inProject = found.some(({ appId }) => appId === '');
      return secret && { value: keys.unseal(secret.sealed), inApp: secret.appId !== '', inProject };
    },
  };
}
