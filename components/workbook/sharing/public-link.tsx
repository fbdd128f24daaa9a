'use client';

import { Switch } from 'radix-ui';
import { useId } from 'react';
import { trpc } from '@/components/api/client';
import { toastError } from '@/components/ui/toast';
import { CopyField } from '../copy-field';
import { Loaded } from '../loaded';
import type { Area } from './area';

export function PublicLink({ area }: { area: Area }) {
  const id = useId();
  const link = trpc.publicLinks.get.useQuery(area);
  const set = trpc.publicLinks.set.useMutation({ onError: toastError, onSettled: () => link.refetch() });
  return (
    <Loaded query={link}>
      {(url) => (
        <div className="space-y-4">
          <div className="flex items-start gap-6">
            <div className="flex-1">
              <label htmlFor={id} className="font-medium">
                Anybody with the link can read
              </label>
              <p className="mt-1 text-muted text-xs">
                They need no account, see every page, file and output, and can change and run nothing.
                Switching it off ends the link for good.
              </p>
            </div>
            <Switch.Root
              id={id}
              checked={url !== null}
              onCheckedChange={(enabled) => set.mutate({ ...area, enabled })}
              className="h-5 w-9 shrink-0 rounded-full bg-faint p-0.5 transition-colors aria-checked:bg-accent"
            >
              <Switch.Thumb className="block size-4 rounded-full bg-canvas transition-transform data-[state=checked]:translate-x-4" />
            </Switch.Root>
          </div>
          {url && <CopyField label="Public address" value={url} />}
        </div>
      )}
    </Loaded>
  );
}
