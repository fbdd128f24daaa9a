'use client';

import { Link2 } from 'lucide-react';
import { useState } from 'react';
import { trpc } from '@/components/api/client';
import { Button } from '@/components/ui/button';
import { toastError } from '@/components/ui/toast';
import type { Role } from '@/lib/documents/types';
import { CopyField } from '../copy-field';
import { formatDay } from '../dates';
import { Row, Rows } from '../rows';
import { type Area, keptCurrent } from './area';
import { RoleSelect, roleTexts } from './roles';

export function Invitations({ area }: { area: Area }) {
  const [role, setRole] = useState<Role>('editor');
  const open = trpc.invitations.list.useQuery(area, keptCurrent);
  const options = { onError: toastError, onSettled: () => open.refetch() };
  const create = trpc.invitations.create.useMutation(options);
  const withdraw = trpc.invitations.withdraw.useMutation({ ...options, onSuccess: () => create.reset() });

  return (
    <section className="space-y-3">
      <h3 className="font-medium">Invite by link</h3>
      <div className="flex flex-wrap items-center gap-2">
        <RoleSelect aria-label="Role for the invitation" value={role} onChange={setRole} />
        <p className="flex-1 text-muted text-xs max-sm:order-last max-sm:basis-full">
          May {roleTexts[role].may}.
        </p>
        <Button
          variant="primary"
          icon={Link2}
          busy={create.isPending}
          onClick={() => create.mutate({ ...area, role })}
        >
          Create link
        </Button>
      </div>
      {create.data && (
        <div className="space-y-1.5">
          <CopyField label="Invitation link" value={create.data.url} />
          <p className="text-muted text-xs">Send it to one person. It works once, and is shown only now.</p>
        </div>
      )}
      <Rows label="Open invitations">
        {(open.data ?? []).map(({ id, role, expiresAt }) => (
          <Row
            key={id}
            mark={<Link2 aria-hidden className="mx-2 size-4 text-muted" />}
            title={`${roleTexts[role].label} invitation`}
            detail={`Unused, expires ${formatDay(expiresAt)}`}
          >
            <Button variant="ghost" size="sm" onClick={() => withdraw.mutate({ ...area, id })}>
              Withdraw
            </Button>
          </Row>
        ))}
      </Rows>
    </section>
  );
}
