'use client';

import { api, trpc } from '@/components/api/client';
import { Loading } from '@/components/ui/spinner';
import { toastError } from '@/components/ui/toast';
import { documentUrl } from '@/lib/documents/url';
import { type Fields, Form } from '../form';
import { signInUrl } from '../navigation';
import { roleTexts } from '../sharing/roles';
import { AccountFields, accountIn } from './account-fields';
import { Card } from './card';
import { signIn, signOut, useMe } from './session';

const link = 'font-medium text-accent underline underline-offset-2';

export function Invitation({ token }: { token: string }) {
  const me = useMe();
  const invitation = trpc.invitations.describe.useQuery({ token }, { staleTime: Infinity });
  const error = invitation.error ?? me.error;
  if (error) {
    return (
      <Card title="This invitation does not work" lead={error.message}>
        {/* For many who joined, this link is the only address that they kept. */}
        <p className="text-muted text-sm">
          Have you joined already?{' '}
          <a href="/" className={link}>
            Open your workbooks
          </a>
        </p>
      </Card>
    );
  }
  if (!invitation.data || !me.data) return <Loading />;

  const { title, role, inviter } = invitation.data;
  const { person } = me.data;

  async function accept(field: Fields): Promise<void> {
    const account = person ? undefined : accountIn(field);
    const { projectId, path } = await api.invitations.accept.mutate({ token, account });
    if (account) await signIn(account);
    location.replace(documentUrl(projectId, path));
  }

  return (
    <Card title={`Join “${title}”`} lead={`${inviter} invites you to ${roleTexts[role].may}.`}>
      <Form submit={person ? 'Accept invitation' : 'Create account and join'} layout="wide" onSubmit={accept}>
        {!person && <AccountFields />}
      </Form>
      {person ? (
        <p className="wrap-anywhere text-muted text-sm">
          You are signed in as {person.email}.{' '}
          <button type="button" className={link} onClick={() => signOut(location.href).catch(toastError)}>
            Sign out
          </button>
        </p>
      ) : (
        <p className="text-muted text-sm">
          Have an account here?{' '}
          <a href={signInUrl()} className={link}>
            Sign in
          </a>
        </p>
      )}
    </Card>
  );
}
