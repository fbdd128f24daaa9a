'use client';

import clsx from 'clsx';
import { LogOut, Settings } from 'lucide-react';
import { useTheme } from 'next-themes';
import { Menu, MenuItem, MenuLabel, MenuSeparator } from '@/components/ui/menu';
import { toastError } from '@/components/ui/toast';
import { Initial } from '../initial';
import { useGo } from '../navigation';
import { type Person, signOut } from './session';
import { themes } from './themes';

export function AccountMenu({ person, className }: { person: Person; className?: string }) {
  const go = useGo();
  const { theme, setTheme } = useTheme();
  return (
    <Menu
      className="w-56"
      trigger={
        <button
          type="button"
          aria-label={`Account: ${person.name}`}
          className={clsx(
            'flex h-8 items-center gap-2 rounded-md px-2 font-medium text-muted text-sm hover:bg-hover',
            className,
          )}
        >
          <Initial of={person.name} round />
          <span className="truncate">{person.name}</span>
        </button>
      }
    >
      <MenuLabel>{person.email}</MenuLabel>
      <MenuItem icon={Settings} onSelect={() => go('/settings')}>
        Settings
      </MenuItem>
      <MenuSeparator />
      <MenuLabel>Theme</MenuLabel>
      {themes.map(({ name, label, icon }) => (
        <MenuItem key={name} icon={icon} checked={theme === name} onSelect={() => setTheme(name)}>
          {label}
        </MenuItem>
      ))}
      <MenuSeparator />
      <MenuItem icon={LogOut} onSelect={() => signOut().catch(toastError)}>
        Sign out
      </MenuItem>
    </Menu>
  );
}
