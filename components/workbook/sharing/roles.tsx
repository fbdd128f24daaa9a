import type { ComponentProps } from 'react';
import { Select } from '@/components/ui/input';
import { type Role, roles } from '@/lib/documents/types';

export const roleTexts: Record<Role, { label: string; may: string }> = {
  viewer: { label: 'Viewer', may: 'read pages and outputs' },
  runner: { label: 'Runner', may: 'read pages and run their blocks' },
  editor: { label: 'Editor', may: 'write pages and run code' },
  owner: { label: 'Owner', may: 'write, run, share and manage secrets' },
};

type RoleSelectProps = Omit<ComponentProps<'select'>, 'onChange'> & { onChange?(role: Role): void };

export function RoleSelect({ onChange, ...rest }: RoleSelectProps) {
  return (
    <Select {...rest} onChange={(event) => onChange?.(event.target.value as Role)}>
      {roles.map((role) => (
        <option key={role} value={role}>
          {roleTexts[role].label}
        </option>
      ))}
    </Select>
  );
}
