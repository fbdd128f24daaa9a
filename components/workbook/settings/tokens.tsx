'use client';

import { trpc } from '@/components/api/client';
import { Button } from '@/components/ui/button';
import { Field, Input } from '@/components/ui/input';
import { Notice } from '@/components/ui/notice';
import { CopyField } from '../copy-field';
import { formatDay } from '../dates';
import { openDialog } from '../dialogs';
import { Form } from '../form';
import { Loaded } from '../loaded';
import { Row, Rows } from '../rows';
import { Part } from './part';

export function Tokens() {
  const tokens = trpc.tokens.list.useQuery();
  const onSettled = () => tokens.refetch();
  const create = trpc.tokens.create.useMutation({ onSettled });
  const revoke = trpc.tokens.revoke.useMutation({ onSettled, onSuccess: () => create.reset() });

  const askToRevoke = (id: string, name: string) =>
    openDialog(import('../form-dialog'), {
      title: `Revoke “${name}”?`,
      description: 'Programs that use this token are refused from now on.',
      submit: 'Revoke',
      danger: true,
      onSubmit: () => revoke.mutateAsync({ id }),
    });

  return (
    <Part
      title="API tokens"
      lead="A token lets a program do all that you may do. It is sent as “Authorization: Bearer TOKEN”."
    >
      <Form
        submit="Create token"
        layout="row"
        resets
        onSubmit={(field) => create.mutateAsync({ name: field('name') })}
      >
        <Field label="What it is for" className="flex-1">
          <Input name="name" placeholder="Nightly report" autoComplete="off" required />
        </Field>
      </Form>
      {create.data && (
        <Notice tone="success">
          <p className="mb-2">Copy the token now. It is not shown again.</p>
          <CopyField label="New token" value={create.data} />
        </Notice>
      )}
      <Loaded query={tokens}>
        {(all) => (
          <Rows label="Tokens" empty="You have no tokens.">
            {all.map(({ id, name, createdAt }) => (
              <Row key={id} title={name} detail={`Created ${formatDay(createdAt)}`}>
                <Button size="sm" onClick={() => askToRevoke(id, name)}>
                  Revoke
                </Button>
              </Row>
            ))}
          </Rows>
        )}
      </Loaded>
    </Part>
  );
}
