import clsx from 'clsx';
import { Settings2 } from 'lucide-react';
import { useLive } from '@/components/live/live-provider';
import type { BlockMenuProps } from './block-menu';
import { MoreButton } from './more-button';
import { barButton, useMayRun } from './run-bar';

interface Props extends BlockMenuProps {
  name: string;
  skipped?: boolean;
  fold: { label: string; open: boolean; set(open: boolean): void };
}

/** The right end of a block's run bar. */
export function BlockTools({ name, skipped, fold, ...menu }: Props) {
  const { readOnly } = useLive();
  const mayRun = useMayRun();
  return (
    <>
      {skipped && <span title="Run All Until skips this block">Manual ·</span>}
      <span className="pr-1 text-faint">{name}</span>
      {!readOnly && (
        <button
          type="button"
          aria-label={fold.label}
          title={fold.label}
          aria-expanded={fold.open}
          className={clsx(barButton, 'aria-expanded:bg-active')}
          onClick={() => fold.set(!fold.open)}
        >
          <Settings2 aria-hidden className="size-3.5" />
        </button>
      )}
      {mayRun && <MoreButton {...menu} />}
    </>
  );
}
