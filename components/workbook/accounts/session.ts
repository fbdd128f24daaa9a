import { type Outputs, trpc } from '@/components/api/client';
import { request } from '@/components/api/urls';
import { messageOf } from '@/lib/errors';

export type Person = NonNullable<Outputs['account']['me']['person']>;

export function useMe() {
  return trpc.account.me.useQuery(undefined, { staleTime: 60_000 });
}

async function post(action: string, body: object): Promise<void> {
  const headers = { 'content-type': 'application/json' };
  await request(`/api/auth/${action}`, { method: 'POST', headers, body: JSON.stringify(body) });
}

/** Sockets keep the sign-in that they were opened with, so load a page anew after this. */
export function signIn({ email, password }: { email: string; password: string }): Promise<void> {
  return post('sign-in/email', { email: email.trim(), password });
}

export async function signOut(next = '/sign-in'): Promise<void> {
  await post('sign-out', {});
  location.assign(next);
}

export function changePassword(currentPassword: string, newPassword: string): Promise<void> {
  return post('change-password', { currentPassword, newPassword, revokeOtherSessions: true }).catch(
    (error: unknown) => {
      // better-auth's own words would seem to be about the new one.
      throw messageOf(error) === 'Invalid password' ? new Error('The current password is wrong.') : error;
    },
  );
}
