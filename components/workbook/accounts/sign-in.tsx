'use client';

import { Field, Input } from '@/components/ui/input';
import { Form } from '../form';
import { Card } from './card';
import { signIn, useMe } from './session';

/** Only ever an address of this site, whatever the link said. */
function nextUrl(): string {
  const next = new URLSearchParams(location.search).get('next');
  return location.origin + (next?.startsWith('/') ? next : '/');
}

export function SignIn() {
  if (useMe().data?.needsSetup) {
    return (
      <Card
        title="Nobody has an account yet"
        lead="Open the link that the server printed in its terminal when it started. It creates the first account."
      />
    );
  }
  return (
    <Card title="Sign in">
      <Form
        submit="Sign in"
        layout="wide"
        onSubmit={async (field) => {
          await signIn({ email: field('email'), password: field('password') });
          location.replace(nextUrl());
        }}
      >
        <Field label="Email">
          <Input name="email" type="email" autoComplete="username" required autoFocus />
        </Field>
        <Field label="Password">
          <Input name="password" type="password" autoComplete="current-password" required />
        </Field>
      </Form>
      <p className="text-muted text-xs">
        Accounts are made by invitation. If you forgot your password, an admin can set a new one.
      </p>
    </Card>
  );
}
