import type { IncomingHttpHeaders } from 'node:http';
import { parse as parseCookies } from 'hono/utils/cookie';
import type { Database } from '@/server/db';
import type { Events } from '@/server/events';
import { type Actor, type Person, personFields } from './actor';
import type { Auth } from './auth';
import { sha256 } from './keys';
import { memoUntilAccessChanges } from './memo';
import type { PublicLinks } from './public-links';

export type Identify = (headers: IncomingHttpHeaders) => Promise<Actor>;

/** Open sockets ask again for each message, so that a revoked token or sign-in ends at once. */
export function createIdentify(deps: {
  db: Database;
  events: Events;
  auth: Auth;
  publicLinks: PublicLinks;
}): Identify {
  const { db, auth, publicLinks } = deps;
  const remember = memoUntilAccessChanges<Actor>(deps.events);

  async function byToken(authorization: string): Promise<Actor> {
    const hash = sha256(authorization.replace(/^Bearer\s+/i, ''));
    const token = await db.apiToken.findUnique({
      where: { hash },
      select: { user: { select: personFields } },
    });
    return { person: token?.user ?? null, publicLinkIds: [] };
  }

  async function signedInPerson(cookie: string): Promise<Person | null> {
    const session = await auth.api.getSession({ headers: new Headers({ cookie }) });
    return session && db.user.findUnique({ where: { id: session.user.id }, select: personFields });
  }

  async function byCookie(cookie: string): Promise<Actor> {
    return { person: await signedInPerson(cookie), publicLinkIds: publicLinks.heldIn(parseCookies(cookie)) };
  }

  // A reverse proxy may add Basic credentials of its own, which say nothing to us.
  return ({ authorization = '', cookie = '' }) =>
    /^Bearer\s/i.test(authorization)
      ? remember(`token ${authorization}`, () => byToken(authorization))
      : remember(`cookie ${cookie}`, () => byCookie(cookie));
}
