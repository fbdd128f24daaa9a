'use client';

import clsx from 'clsx';
import { Tabs as Radix } from 'radix-ui';
import type { ComponentProps } from 'react';

export const Tabs = Radix.Root;

export function TabList({
  label,
  className,
  ...rest
}: ComponentProps<typeof Radix.List> & { label: string }) {
  return <Radix.List aria-label={label} className={clsx('flex gap-4 border-b', className)} {...rest} />;
}

export function Tab({ className, ...rest }: ComponentProps<typeof Radix.Trigger>) {
  return (
    <Radix.Trigger
      className={clsx(
        '-mb-px flex h-9 items-center gap-1.5 border-transparent border-b-2 font-medium text-muted text-sm',
        'hover:text-ink aria-selected:border-ink aria-selected:text-ink',
        className,
      )}
      {...rest}
    />
  );
}

export function TabPanel({ className, ...rest }: ComponentProps<typeof Radix.Content>) {
  return <Radix.Content className={clsx('outline-none data-[state=inactive]:hidden', className)} {...rest} />;
}
