'use client';

import { UserMinus } from 'lucide-react';
import { api, trpc } from '@/components/api/client';
import { IconButton } from '@/components/ui/icon-button';
import { Input } from '@/components/ui/input';
import { toastError } from '@/components/ui/toast';
import type { Role } from '@/lib/documents/types';
import { Form } from '../form';
import { Initial } from '../initial';
import { Loaded } from '../loaded';
import { Row, Rows } from '../rows';
import type { Area } from './area';
import { RoleSelect, roleTexts } from './roles';

export function People({ area }: { area: Area }) {
  // Somebody may accept an invitation while this is open.
  const shares = trpc.shares.list.useQuery(area, { refetchInterval: 5000 });

  async function give(email: string, given: Role | null): Promise<void> {
    await api.shares.set.mutate({ ...area, email, role: given });
    await shares.refetch();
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
      <Form
        submit="Add"
        layout="row"
        resets
        onSubmit={(field) => give(field('email'), field('role') as Role)}
      >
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
