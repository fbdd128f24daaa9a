'use client';

import { KeyRound } from 'lucide-react';
import { useSearchParams } from 'next/navigation';
import { useState } from 'react';
import { api, trpc } from '@/components/api/client';
import { Button } from '@/components/ui/button';
import { EmptyState } from '@/components/ui/empty-state';
import { Field, Input, Select, Textarea } from '@/components/ui/input';
import { toast } from '@/components/ui/toast';
import { formatMoment } from '../dates';
import { openDialog } from '../dialogs';
import { type Fields, Form } from '../form';
import { Loaded } from '../loaded';
import { Row, Rows } from '../rows';
import type { Area } from '../sharing/area';
import { Part } from './part';

function SecretsOf({ area }: { area: Area }) {
  const secrets = trpc.secrets.list.useQuery(area);

  async function save(field: Fields): Promise<void> {
    const name = field('name').trim();
    await api.secrets.set.mutate({ ...area, name, value: field('value') });
    await secrets.refetch();
    toast(`“${name}” is saved.`);
  }

  const askToDelete = (name: string) =>
    openDialog(import('../form-dialog'), {
      title: `Delete “${name}”?`,
      description: 'Its value cannot be brought back, and blocks that need it will not start.',
      submit: 'Delete',
      danger: true,
      onSubmit: () => api.secrets.remove.mutate({ ...area, name }).then(() => secrets.refetch()),
    });

  return (
    <>
      <Loaded query={secrets}>
        {(all) => (
          <Rows label="Secrets" empty="There are no secrets here yet.">
            {all.map(({ name, updatedAt }) => (
              <Row key={name} title={<code>{name}</code>} detail={`Set ${formatMoment(updatedAt)}`}>
                <Button size="sm" onClick={() => askToDelete(name)}>
                  Delete
                </Button>
              </Row>
            ))}
          </Rows>
        )}
      </Loaded>
      <Form submit="Save secret" resets onSubmit={save}>
        <Field label="Name" hint="A name that exists gets the new value.">
          <Input name="name" placeholder="github-token" autoComplete="off" required className="font-mono" />
        </Field>
        <Field label="Value" hint="It is stored encrypted, and never shown again.">
          <Textarea
            name="value"
            rows={2}
            autoComplete="off"
            spellCheck={false}
            required
            className="font-mono"
          />
        </Field>
      </Form>
    </>
  );
}

export function Secrets() {
  const projects = trpc.projects.list.useQuery();
  const apps = trpc.apps.list.useQuery();
  const [chosenId, setChosenId] = useState(useSearchParams().get('of'));
  const owned = [
    ...(projects.data ?? []).map(({ id, name, role }) => ({
      id,
      role,
      label: `Project: ${name}`,
      area: { projectId: id },
    })),
    ...(apps.data ?? []).map(({ id, title, role, projectId, folder }) => ({
      id,
      role,
      label: `Workbook: ${title}`,
      area: { projectId, app: folder },
    })),
  ].filter(({ role }) => role === 'owner');
  const chosen = owned.find(({ id }) => id === chosenId) ?? owned[0];

  return (
    <Part
      title="Secrets"
      lead={
        <>
          A task gets a secret only by naming it, as in{' '}
          <code className="text-[13px]">secrets: {'{TOKEN: github-token}'}</code>. A workbook’s secret goes
          before its project’s.
        </>
      }
    >
      <Loaded query={projects.data ? apps : { ...projects, data: undefined }}>
        {() =>
          chosen ? (
            <>
              <Field label="Secrets of">
                <Select value={chosen.id} onChange={(event) => setChosenId(event.target.value)}>
                  {owned.map(({ id, label }) => (
                    <option key={id} value={id}>
                      {label}
                    </option>
                  ))}
                </Select>
              </Field>
              <SecretsOf key={chosen.id} area={chosen.area} />
            </>
          ) : (
            <EmptyState icon={KeyRound} title="Only owners manage secrets">
              You own no workbook or project.
            </EmptyState>
          )
        }
      </Loaded>
    </Part>
  );
}
