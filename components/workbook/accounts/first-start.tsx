'use client';

import { api } from '@/components/api/client';
import { buttonClass } from '@/components/ui/button';
import { documentUrl } from '@/lib/documents/url';
import { type Fields, Form } from '../form';
import { AccountFields, accountIn } from './account-fields';
import { Card } from './card';
import { signIn, useMe } from './session';

async function start(field: Fields): Promise<void> {
  const account = accountIn(field);
  const token = new URLSearchParams(location.search).get('token') ?? '';
  const { projectId } = await api.account.setup.mutate({ ...account, token });
  await signIn(account);
  const { folder } = await api.apps.create.mutate({
    projectId,
    template: 'example',
    title: 'Getting started',
    description: 'A one-minute tour of Damogran.',
  });
  location.replace(documentUrl(projectId, folder));
}

export function FirstStart() {
  if (useMe().data?.needsSetup === false) {
    return (
      <Card title="This server is set up" lead="The link works once, and the first account exists already.">
        <a href="/" className={buttonClass({ variant: 'primary', size: 'lg' })}>
          Continue
        </a>
      </Card>
    );
  }
  return (
    <Card
      title="Create your account"
      lead="You are the first here, so this account will be the server’s admin."
    >
      <Form submit="Create account" layout="wide" onSubmit={start}>
        <AccountFields />
      </Form>
    </Card>
  );
}
