import type { Role } from '@/lib/documents/types';
import { Refusal } from '@/lib/errors';
import type { Database } from '@/server/db';
import type { Events } from '@/server/events';
import type { Actor } from './actor';
import type { Area, Policy } from './policy';

export type Shares = ReturnType<typeof createShares>;

export function createShares({ db, events, policy }: { db: Database; events: Events; policy: Policy }) {
  return {
    /** For an app, somebody who may manage the project also sees who gets in through the project. */
    async list(actor: Actor, area: Area) {
      const { projectId, appId } = await policy.requireOver(actor, 'manage', area);
      const overProject = await policy.grantOver(actor, { projectId });
      const shares = await db.share.findMany({
        where: { projectId, appId: { in: overProject ? [appId, ''] : [appId] } },
        include: { user: { select: { id: true, name: true, email: true } } },
        orderBy: { user: { createdAt: 'asc' } },
      });
      return shares.map((share) => ({
        ...share.user,
        role: share.role as Role,
        inherited: share.appId !== appId,
      }));
    },

    /** A null role revokes. */
    async set(actor: Actor, area: Area, email: string, role: Role | null): Promise<void> {
      const key = await policy.requireOver(actor, 'manage', area);
      const user = await db.user.findUnique({ where: { email }, select: { id: true } });
      if (!user)
        throw new Refusal('not_found', `${email} has no account here. Send an invitation link instead.`);
      const share = { ...key, userId: user.id };
      await db.$transaction(async (tx) => {
        await tx.share.deleteMany({ where: share });
        if (role) await tx.share.create({ data: { ...share, role } });
        if (!(await tx.share.count({ where: { projectId: key.projectId, appId: '', role: 'owner' } }))) {
          throw new Refusal('conflict', 'A project needs an owner. Make somebody else an owner first.');
        }
      });
      events.emit('access');
    },
  };
}
