'use client';

import { Plus } from 'lucide-react';
import { api, trpc } from '@/components/api/client';
import { Button } from '@/components/ui/button';
import { toast } from '@/components/ui/toast';
import { AccountFields, accountIn, NewPasswordField } from '../accounts/account-fields';
import { PersonalNotice } from '../accounts/personal-notice';
import type { Person } from '../accounts/session';
import { openDialog } from '../dialogs';
import { Initial } from '../initial';
import { Loaded } from '../loaded';
import { Row, Rows } from '../rows';
import { Part } from './part';

function askForPassword({ id, name }: Person): void {
  openDialog(import('../form-dialog'), {
    title: `Reset the password of ${name}`,
    description:
      'This signs them out everywhere and revokes their API tokens. Tell them the new password yourself.',
    submit: 'Reset password',
    children: <NewPasswordField label="New password" />,
    async onSubmit(field) {
      await api.people.resetPassword.mutate({ userId: id, password: field('password') });
      toast(`${name} has a new password.`);
    },
  });
}

export function People({ person: me }: { person: Person }) {
  const people = trpc.people.list.useQuery();

  const askForAccount = () =>
    openDialog(import('../form-dialog'), {
      title: 'Add an account',
      description:
        'It gets a project of its own. To let somebody into one workbook only, invite them from there.',
      submit: 'Add account',
      onSubmit: (field) =>
        api.people.add
          .mutate({ ...accountIn(field), admin: Boolean(field('admin')) })
          .then(() => people.refetch()),
      children: (
        <>
          <AccountFields />
          <label className="flex items-center gap-2">
            <input type="checkbox" name="admin" className="size-4 accent-accent" />
            Admin: may add accounts and reset passwords
          </label>
        </>
      ),
    });

  return (
    <Part
      title="People"
      lead="Everybody with an account on this server. Guests came by invitation and have only what was shared with them."
    >
      <PersonalNotice />
      <Loaded query={people}>
        {(all) => (
          <Rows label="Accounts">
            {all.map((person) => (
              <Row
                key={person.id}
                mark={<Initial of={person.name} round large />}
                title={person.name}
                detail={[person.email, person.admin && 'Admin', person.guest && 'Guest']
                  .filter(Boolean)
                  .join(' · ')}
              >
                {person.id !== me.id && (
                  <Button size="sm" onClick={() => askForPassword(person)}>
                    Reset password
                  </Button>
                )}
              </Row>
            ))}
          </Rows>
        )}
      </Loaded>
      <Button icon={Plus} className="self-start" onClick={askForAccount}>
        Add an account
      </Button>
    </Part>
  );
}
