import type { LucideIcon } from 'lucide-react';
import type { ReactNode } from 'react';
import { Button } from '@/components/ui/button';

interface Props {
  icon: LucideIcon;
  label: string;
  onAccept(): void;
  children: ReactNode;
}

/** Why a block failed, with a button that mends it. */
export function Offer({ icon, label, onAccept, children }: Props) {
  return (
    <div className="flex flex-wrap items-center gap-x-3 gap-y-1.5 rounded-md bg-accent-soft px-3 py-2 text-sm">
      <span className="wrap-anywhere min-w-48 flex-1">{children}</span>
      <Button size="sm" variant="primary" icon={icon} onClick={onAccept}>
        {label}
      </Button>
    </div>
  );
}
