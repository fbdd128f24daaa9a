'use client';

import clsx from 'clsx';
import { Check, ChevronRight, type LucideIcon } from 'lucide-react';
import { type DropdownMenu as Radix, Slot } from 'radix-ui';
import {
  type ComponentProps,
  type FocusEvent,
  type KeyboardEvent,
  type PointerEvent,
  type ReactElement,
  type ReactNode,
  useRef,
} from 'react';
import { type Openable, StandIn, useOverlay, useOverlayKit } from './overlays';

const box = 'floating max-h-(--radix-dropdown-menu-content-available-height) min-w-48 overflow-y-auto p-1';
const row =
  'flex min-h-8 cursor-pointer select-none items-center gap-2 rounded-md px-2 outline-none ' +
  'data-disabled:cursor-default data-highlighted:bg-hover data-disabled:opacity-50';

interface MenuProps extends ComponentProps<typeof Radix.Content>, Openable {
  trigger: ReactElement;
}

export function Menu({ trigger, open: given, onOpenChange, className, ...content }: MenuProps) {
  const { open, setOpen, ready, boxId, buttonProps } = useOverlay({ open: given, onOpenChange });
  const Kit = ready?.kit.DropdownMenu;
  const byKey = useRef(false);

  function press(event: PointerEvent): void {
    if (event.defaultPrevented || event.button !== 0 || event.ctrlKey) return;
    setOpen(!open);
    // The focus is for the menu.
    if (!open) event.preventDefault();
  }

  function pressKey(event: KeyboardEvent): void {
    if (event.defaultPrevented || !['Enter', ' ', 'ArrowDown'].includes(event.key)) return;
    event.preventDefault();
    byKey.current = true;
    setOpen(event.key === 'ArrowDown' || !open);
  }

  // At the first opening Radix was not there to see the key.
  function enter({ currentTarget: menu }: FocusEvent): void {
    const wanted = byKey.current;
    byKey.current = false;
    if (wanted)
      menu
        .querySelector<HTMLElement>('[role^=menuitem]:not([data-disabled])')
        ?.focus({ preventScroll: true });
  }

  return (
    <>
      <Slot.Root {...buttonProps} aria-haspopup="menu" onPointerDown={press} onKeyDown={pressKey}>
        {trigger}
      </Slot.Root>
      {Kit && (
        <Kit.Root modal={false} open={open} onOpenChange={setOpen}>
          <Kit.Trigger asChild>
            <StandIn button={ready.button} />
          </Kit.Trigger>
          <Kit.Portal>
            <Kit.Content
              id={boxId}
              aria-labelledby={ready.button.id}
              align="start"
              sideOffset={4}
              collisionPadding={8}
              className={clsx(box, className)}
              onFocus={enter}
              {...content}
            />
          </Kit.Portal>
        </Kit.Root>
      )}
    </>
  );
}

function useKit(): typeof Radix {
  const kit = useOverlayKit();
  if (!kit) throw new Error('The parts of a menu belong inside a Menu.');
  return kit.DropdownMenu;
}

interface MenuItemProps extends Omit<ComponentProps<typeof Radix.Item>, 'asChild' | 'className'> {
  icon?: LucideIcon;
  shortcut?: string;
  danger?: boolean;
  /** Makes the item one of several choices. */
  checked?: boolean;
}

export function MenuItem({ icon: Icon, shortcut, danger, checked, children, ...rest }: MenuItemProps) {
  const Kit = useKit();
  const choice = checked === undefined ? {} : { role: 'menuitemradio', 'aria-checked': checked };
  return (
    <Kit.Item className={clsx(row, danger && 'text-danger')} {...choice} {...rest}>
      {Icon && <Icon aria-hidden className={clsx('size-4 shrink-0', !danger && 'text-muted')} />}
      <span className="flex-1 truncate">{children}</span>
      {shortcut && <span className="pl-4 text-muted text-xs">{shortcut}</span>}
      {checked && <Check aria-hidden className="size-4" />}
    </Kit.Item>
  );
}

export function SubMenu(props: { label: string; icon?: LucideIcon; children: ReactNode }) {
  const Kit = useKit();
  return (
    <Kit.Sub>
      <Kit.SubTrigger className={row}>
        {props.icon && <props.icon aria-hidden className="size-4 text-muted" />}
        <span className="flex-1">{props.label}</span>
        <ChevronRight aria-hidden className="size-4 text-muted" />
      </Kit.SubTrigger>
      <Kit.Portal>
        <Kit.SubContent sideOffset={6} collisionPadding={8} className={box}>
          {props.children}
        </Kit.SubContent>
      </Kit.Portal>
    </Kit.Sub>
  );
}

export function MenuLabel({ children }: { children: ReactNode }) {
  const Kit = useKit();
  return <Kit.Label className="truncate px-2 py-1.5 font-medium text-muted text-xs">{children}</Kit.Label>;
}

export function MenuSeparator() {
  const Kit = useKit();
  return <Kit.Separator className="-mx-1 my-1 h-px bg-line" />;
}
