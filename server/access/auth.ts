import { prismaAdapter } from 'better-auth/adapters/prisma';
import { betterAuth } from 'better-auth/minimal';
import type { Database } from '@/server/db';
import { newId } from '@/server/db/ids';
import type { Keys } from './keys';
import { PASSWORD_LENGTH } from './users';

export type Auth = ReturnType<typeof createAuth>;

/** Browsers share cookies between ports, so two instances on one machine need different names for theirs. */
export function cookiePrefix(keys: Keys): string {
  return `damogran-${keys.derive('cookie name').slice(0, 6)}`;
}

export function createAuth({ db, keys, url }: { db: Database; keys: Keys; url: string }) {
  return betterAuth({
    baseURL: url,
    secret: keys.derive('sessions'),
    database: prismaAdapter(db, { provider: 'sqlite' }),
    emailAndPassword: {
      enabled: true,
      disableSignUp: true,
      minPasswordLength: PASSWORD_LENGTH.min,
      maxPasswordLength: PASSWORD_LENGTH.max,
    },
    session: { expiresIn: 30 * 24 * 3600, disableSessionRefresh: true },
    // The server checks the origin of every request, and limits sign-ins by account.
    trustedOrigins: (request) => [request?.headers.get('origin')],
    rateLimit: { enabled: false },
    telemetry: { enabled: false },
    // An unexpected failure goes to our own handler, which logs it.
    onAPIError: { throw: true },
    logger: { disabled: true },
    advanced: {
      cookiePrefix: cookiePrefix(keys),
      useSecureCookies: url.startsWith('https:'),
      database: { generateId: () => newId() },
    },
  });
}
