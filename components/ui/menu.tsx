'use client';

import clsx from 'clsx';
import { Check, ChevronRight, type LucideIcon } from 'lucide-react';
import { DropdownMenu as Radix } from 'radix-ui';
import type { ComponentProps, ReactElement, ReactNode } from 'react';

const box = 'floating max-h-(--radix-dropdown-menu-content-available-height) min-w-48 overflow-y-auto p-1';
const row =
  'flex min-h-8 cursor-pointer select-none items-center gap-2 rounded-md px-2 outline-none ' +
  'data-disabled:cursor-default data-highlighted:bg-hover data-disabled:opacity-50';

interface MenuProps extends ComponentProps<typeof Radix.Content> {
  trigger: ReactElement;
  open?: boolean;
  onOpenChange?: (open: boolean) => void;
}

export function Menu({ trigger, open, onOpenChange, className, ...content }: MenuProps) {
  return (
    <Radix.Root modal={false} open={open} onOpenChange={onOpenChange}>
      <Radix.Trigger asChild>{trigger}</Radix.Trigger>
      <Radix.Portal>
        <Radix.Content
          align="start"
          sideOffset={4}
          collisionPadding={8}
          className={clsx(box, className)}
          {...content}
        />
      </Radix.Portal>
    </Radix.Root>
  );
}

interface MenuItemProps extends Omit<ComponentProps<typeof Radix.Item>, 'asChild' | 'className'> {
  icon?: LucideIcon;
  shortcut?: string;
  danger?: boolean;
  /** Makes the item one of several choices. */
  checked?: boolean;
}

export function MenuItem({ icon: Icon, shortcut, danger, checked, children, ...rest }: MenuItemProps) {
  const choice = checked === undefined ? {} : { role: 'menuitemradio', 'aria-checked': checked };
  return (
    <Radix.Item className={clsx(row, danger && 'text-danger')} {...choice} {...rest}>
      {Icon && <Icon aria-hidden className={clsx('size-4 shrink-0', !danger && 'text-muted')} />}
      <span className="flex-1 truncate">{children}</span>
      {shortcut && <span className="pl-4 text-muted text-xs">{shortcut}</span>}
      {checked && <Check aria-hidden className="size-4" />}
    </Radix.Item>
  );
}

export function SubMenu(props: { label: string; icon?: LucideIcon; children: ReactNode }) {
  return (
    <Radix.Sub>
      <Radix.SubTrigger className={row}>
        {props.icon && <props.icon aria-hidden className="size-4 text-muted" />}
        <span className="flex-1">{props.label}</span>
        <ChevronRight aria-hidden className="size-4 text-muted" />
      </Radix.SubTrigger>
      <Radix.Portal>
        <Radix.SubContent sideOffset={6} collisionPadding={8} className={box}>
          {props.children}
        </Radix.SubContent>
      </Radix.Portal>
    </Radix.Sub>
  );
}

export function MenuLabel({ children }: { children: ReactNode }) {
  return (
    <Radix.Label className="truncate px-2 py-1.5 font-medium text-muted text-xs">{children}</Radix.Label>
  );
}

export function MenuSeparator() {
  return <Radix.Separator className="-mx-1 my-1 h-px bg-line" />;
}
