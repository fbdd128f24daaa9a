import { Ellipsis } from 'lucide-react';
import { lazy, Suspense, useState } from 'react';
import type { BlockMenuProps } from './block-menu';
import { barButton } from './run-bar';

const BlockMenu = lazy(() => import('./block-menu'));

export function MoreButton(menu: BlockMenuProps) {
  const [button, setButton] = useState<HTMLElement | null>(null);
  return (
    <span className="relative flex">
      <button
        type="button"
        aria-label="More actions"
        title="More actions"
        aria-haspopup="menu"
        aria-expanded={button !== null}
        className={barButton}
        onClick={({ currentTarget }) => setButton(button ? null : currentTarget)}
      >
        <Ellipsis aria-hidden className="size-4" />
      </button>
      {button && (
        <Suspense>
          <BlockMenu {...menu} button={button} onClose={() => setButton(null)} />
        </Suspense>
      )}
    </span>
  );
}
