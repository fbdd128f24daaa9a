import { atLeast, type Role } from '@/lib/documents/types';
import { Refusal } from '@/lib/errors';
import type { Database, Transaction } from '@/server/db';
import { newId } from '@/server/db/ids';
import type { Events } from '@/server/events';
import { type Actor, actorFor, type Person, personFields, signedIn } from './actor';
import { newToken, sha256 } from './keys';
import type { Area, Policy } from './policy';
import { addUser, type NewUser } from './users';

const LIFETIME_MS = 7 * 24 * 3600 * 1000;

const spent = () =>
  new Refusal('not_found', 'This invitation was used, was withdrawn or has expired. Ask for a new one.');

export type Invitations = ReturnType<typeof createInvitations>;

export function createInvitations(deps: { db: Database; events: Events; policy: Policy; url: string }) {
  const { db, events, policy, url } = deps;

  /** An invitation is only as good as its sender's present right to share. */
  async function find(token: string) {
    const invitation = await db.invitation.findUnique({
      where: { hash: sha256(token), expiresAt: { gt: new Date() } },
      include: { inviter: { select: personFields }, project: true },
    });
    if (!invitation) throw spent();
    const { projectId, appId, inviter } = invitation;
    const app = appId ? (await policy.appsOf(projectId)).find(({ id }) => id === appId)?.folder : null;
    if (app === undefined) throw spent();
    if ((await policy.grantOver(actorFor(inviter), { projectId, app }))?.role !== 'owner') throw spent();
    return { ...invitation, app, role: invitation.role as Role };
  }

  return {
    async create(actor: Actor, area: Area, role: Role): Promise<{ url: string; expiresAt: Date }> {
      const key = await policy.requireOver(actor, 'manage', area);
      const token = newToken();
      const expiresAt = new Date(Date.now() + LIFETIME_MS);
      await db.invitation.create({
        data: { ...key, id: newId(), hash: sha256(token), role, expiresAt, inviterId: signedIn(actor).id },
      });
      return { url: `${url}/invite/${token}`, expiresAt };
    },

    async list(actor: Actor, area: Area) {
      const key = await policy.requireOver(actor, 'manage', area);
      const open = await db.invitation.findMany({ where: { ...key, expiresAt: { gt: new Date() } } });
      return open.map(({ id, role, expiresAt }) => ({ id, role: role as Role, expiresAt }));
    },

    async withdraw(actor: Actor, area: Area, id: string): Promise<void> {
      await db.invitation.deleteMany({ where: { ...(await policy.requireOver(actor, 'manage', area)), id } });
    },

    async describe(token: string): Promise<{ title: string; role: Role; inviter: string }> {
      const { appId, app, project, role, inviter } = await find(token);
      const file = await db.document.findUnique({ where: { id: appId }, select: { title: true } });
      return { title: file?.title ?? app ?? project.name, role, inviter: inviter.name };
    },

    /** For the signed-in person, or for a new account, which the caller then signs in to. */
    async accept(
      actor: Actor,
      token: string,
      account?: NewUser,
    ): Promise<{ projectId: string; path: string }> {
      const { id, projectId, appId, app, role } = await find(token);
      const join = async (tx: Transaction, person: Person) => {
        if (!(await tx.invitation.deleteMany({ where: { id } })).count) throw spent();
        const share = { userId: person.id, projectId, appId };
        const present = await tx.share.findFirst({ where: share });
        if (present && atLeast(present.role as Role, role)) return;
        await tx.share.deleteMany({ where: share });
        await tx.share.create({ data: { ...share, role } });
      };
      if (account) await addUser(db, { ...account, guest: true }, join);
      else await db.$transaction((tx) => join(tx, signedIn(actor)));
      events.emit('access');
      return { projectId, path: app ?? '' };
    },
  };
}
