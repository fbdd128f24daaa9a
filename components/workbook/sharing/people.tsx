'use client';

import { UserMinus } from 'lucide-react';
import { useState } from 'react';
import { api, trpc } from '@/components/api/client';
import { IconButton } from '@/components/ui/icon-button';
import { Input } from '@/components/ui/input';
import { Notice } from '@/components/ui/notice';
import { toastError } from '@/components/ui/toast';
import { atLeast, type Role } from '@/lib/documents/types';
import { useMe } from '../accounts/session';
import { closeDialog } from '../dialogs';
import { Form } from '../form';
import { Initial } from '../initial';
import { Loaded } from '../loaded';
import { Row, Rows } from '../rows';
import { type Area, keptCurrent } from './area';
import { RoleSelect, roleTexts } from './roles';

export function People({ area }: { area: Area }) {
  const shares = trpc.shares.list.useQuery(area, keptCurrent);
  const myEmail = useMe().data?.person?.email;
  const [stepDown, setStepDown] = useState<{ email: string; role: Role | null }>();

  /** An owner of the project stays one in its workbooks, whatever role they have there. */
  function endsMyOwnership(email: string, role: Role | null): boolean {
    if (role === 'owner' || email.toLowerCase() !== myEmail) return false;
    return !shares.data?.some(
      (share) => share.email === myEmail && share.inherited && share.role === 'owner',
    );
  }

  async function give(email: string, role: Role | null): Promise<void> {
    // It is the one change here that its maker cannot take back.
    if (endsMyOwnership(email, role)) return setStepDown({ email, role });
    await api.shares.set.mutate({ ...area, email, role });
    await shares.refetch();
  }

  async function add(email: string, role: Role): Promise<void> {
    const higher = shares.data?.find(
      (share) => share.email === email.toLowerCase() && !atLeast(role, share.role),
    );
    if (higher) {
      const where = higher.inherited ? "the project's sharing" : 'the list';
      throw new Error(`${higher.name} has a higher role already. To lower it, change it in ${where}.`);
    }
    await give(email, role);
  }

  return (
    <section className="space-y-3">
      <h3 className="font-medium">People with access</h3>
      <Loaded query={shares}>
        {(people) => (
          <Rows label="People with access" empty="Nobody was added yet.">
            {people.map(({ id, name, email, role, inherited }) => (
              <Row
                key={`${id} ${inherited}`}
                mark={<Initial of={name} round large />}
                title={name}
                detail={email}
              >
                {inherited ? (
                  <span className="text-muted text-xs">{roleTexts[role].label} of the project</span>
                ) : (
                  <>
                    <RoleSelect
                      aria-label={`Role of ${name}`}
                      value={role}
                      onChange={(next) => give(email, next).catch(toastError)}
                    />
                    <IconButton
                      icon={UserMinus}
                      label={`Remove ${name}`}
                      onClick={() => give(email, null).catch(toastError)}
                    />
                  </>
                )}
              </Row>
            ))}
          </Rows>
        )}
      </Loaded>
      {stepDown && (
        <Form
          submit={stepDown.role ? 'Lower my role' : 'Remove me'}
          danger
          onCancel={() => setStepDown(undefined)}
          onSubmit={() => api.shares.set.mutate({ ...area, ...stepDown }).then(closeDialog)}
        >
          <Notice tone="warn">You will no longer be an owner, and only another owner can undo that.</Notice>
        </Form>
      )}
      <Form submit="Add" layout="row" resets onSubmit={(field) => add(field('email'), field('role') as Role)}>
        <Input
          name="email"
          type="email"
          required
          aria-label="Email of an account"
          placeholder="Email of an account"
          className="flex-1 basis-48"
        />
        <RoleSelect aria-label="Role to give" name="role" defaultValue="editor" />
      </Form>
    </section>
  );
}
