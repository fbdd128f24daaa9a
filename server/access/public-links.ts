import type { Database } from '@/server/db';
import { newId } from '@/server/db/ids';
import type { Events } from '@/server/events';
import type { Actor } from './actor';
import { cookiePrefix } from './auth';
import { type Keys, sha256 } from './keys';
import type { Area, Place, Policy } from './policy';

export type PublicLinks = ReturnType<typeof createPublicLinks>;

/** A link's token is its id with a signature, so the owner can copy it again although no token is stored. */
export function createPublicLinks(deps: {
  db: Database;
  events: Events;
  policy: Policy;
  keys: Keys;
  url: string;
}) {
  const { db, events, policy, keys, url } = deps;
  const prefix = `${cookiePrefix(keys)}.link-`;
  const tokenOf = (id: string) => `${id}.${keys.derive(`public link ${id}`)}`;

  function verifiedId(token: string): string | null {
    const [id = ''] = token.split('.');
    return sha256(token) === sha256(tokenOf(id)) ? id : null;
  }

  async function get(actor: Actor, area: Area): Promise<string | null> {
    const link = await db.publicLink.findFirst({ where: await policy.requireOver(actor, 'manage', area) });
    return link && `${url}/s/${tokenOf(link.id)}`;
  }

  return {
    get,

    /** Switching a link off and on again gives a new address. */
    async set(actor: Actor, area: Area, enabled: boolean): Promise<string | null> {
      const key = await policy.requireOver(actor, 'manage', area);
      if (enabled) {
        await db.publicLink.upsert({
          where: { projectId_appId: key },
          create: { ...key, id: newId() },
          update: {},
        });
      } else {
        await db.publicLink.deleteMany({ where: key });
      }
      events.emit('access');
      return get(actor, area);
    },

    /** Where a link leads, and the cookie that lets its visitor read there. */
    async follow(token: string): Promise<{ cookieName: string; place: Place } | null> {
      const id = verifiedId(token);
      const [grant] = id ? await policy.grants({ person: null, publicLinkIds: [id] }) : [];
      if (!grant) return null;
      return {
        cookieName: `${prefix}${id}`,
        place: { projectId: grant.projectId, path: grant.app?.folder ?? '' },
      };
    },

    heldIn(cookies: Record<string, string>): string[] {
      return Object.entries(cookies).flatMap(
        ([name, token]) => (name.startsWith(prefix) && verifiedId(token)) || [],
      );
    },
  };
}
