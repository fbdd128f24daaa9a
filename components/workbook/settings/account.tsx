'use client';

import { api } from '@/components/api/client';
import { Field, Input } from '@/components/ui/input';
import { toast } from '@/components/ui/toast';
import { NewPasswordField } from '../accounts/account-fields';
import { changePassword, type Person, useMe } from '../accounts/session';
import { type Fields, Form } from '../form';
import { Part } from './part';

export function Account({ person }: { person: Person }) {
  const me = useMe();

  async function rename(field: Fields): Promise<void> {
    await api.account.rename.mutate({ name: field('name') });
    await me.refetch();
    toast('Your name is saved.');
  }

  async function change(field: Fields): Promise<void> {
    await changePassword(field('current'), field('password'));
    toast('Your password is changed.');
  }

  return (
    <>
      <Part
        title="Profile"
        lead={`You sign in as ${person.email}. Others see your name beside your cursor and your edits.`}
      >
        <Form submit="Save name" layout="row" onSubmit={rename}>
          <Field label="Name" className="flex-1">
            <Input name="name" defaultValue={person.name} autoComplete="name" required />
          </Field>
        </Form>
      </Part>
      <Part title="Password" lead="Changing it signs you out in every other browser.">
        <Form submit="Change password" resets onSubmit={change}>
          <Field label="Current password">
            <Input name="current" type="password" autoComplete="current-password" required />
          </Field>
          <NewPasswordField label="New password" />
        </Form>
      </Part>
    </>
  );
}
