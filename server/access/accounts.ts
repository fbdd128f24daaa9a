import { Refusal } from '@/lib/errors';
import type { Database } from '@/server/db';
import type { Events } from '@/server/events';
import { type Actor, personFields, requireAdmin, signedIn } from './actor';
import { newToken, sha256 } from './keys';
import { issueToken } from './tokens';
import { addPersonalProject, addUser, type NewUser, resetPassword } from './users';

export type Accounts = ReturnType<typeof createAccounts>;

export function createAccounts({ db, events }: { db: Database; events: Events }) {
  const setupToken = newToken();
  const needsSetup = async () => !(await db.user.findFirst({ select: { id: true } }));

  return {
    setupToken,
    needsSetup,

    async createFirst(token: string, user: NewUser) {
      const used = new Refusal(
        'forbidden',
        'This link no longer works. Use the one that the server printed last, or sign in.',
      );
      if (sha256(token) !== sha256(setupToken) || !(await needsSetup())) throw used;
      return addUser(db, { ...user, admin: true }, async (tx, person) => {
        if ((await tx.user.count()) > 1) throw used;
        return addPersonalProject(tx, person);
      });
    },

    async rename(actor: Actor, name: string): Promise<void> {
      await db.user.update({ where: { id: signedIn(actor).id }, data: { name } });
      events.emit('access');
    },

    listTokens(actor: Actor) {
      const select = { id: true, name: true, createdAt: true };
      return db.apiToken.findMany({
        where: { userId: signedIn(actor).id },
        select,
        orderBy: { createdAt: 'asc' },
      });
    },

    createToken: (actor: Actor, name: string) => issueToken(db, signedIn(actor).id, name),

    async revokeToken(actor: Actor, id: string): Promise<void> {
      await db.apiToken.deleteMany({ where: { id, userId: signedIn(actor).id } });
      events.emit('access');
    },

    list(actor: Actor) {
      requireAdmin(actor);
      return db.user.findMany({ select: personFields, orderBy: { createdAt: 'asc' } });
    },

    add(actor: Actor, user: NewUser & { admin?: boolean }) {
      requireAdmin(actor);
      return addUser(db, user, addPersonalProject);
    },

    async resetPassword(actor: Actor, userId: string, password: string): Promise<void> {
      requireAdmin(actor);
      await resetPassword(db, userId, password);
      events.emit('access');
    },
  };
}
