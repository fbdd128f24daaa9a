import { ChevronRight } from 'lucide-react';
import { useState } from 'react';
import { Button } from '@/components/ui/button';
import type { TreeItem } from '@/lib/kinds/tree';

const STEP = 200;

function Branch({ item, startOpen }: { item: TreeItem; startOpen: boolean }) {
  const [open, setOpen] = useState(startOpen);
  if (item.children.length === 0) return <li className="py-0.5 pl-6">{item.text}</li>;
  return (
    <li>
      <button
        type="button"
        aria-expanded={open}
        className="flex w-full gap-1 rounded-md px-1 py-0.5 text-left hover:bg-hover"
        onClick={() => setOpen(!open)}
      >
        <ChevronRight
          aria-hidden
          className={`mt-0.5 size-4 shrink-0 text-muted ${open ? 'rotate-90' : ''}`}
        />
        {item.text}
        {!open && <span className="ml-1 text-faint">{item.children.length}</span>}
      </button>
      {open && (
        <div className="ml-3 border-l pl-2">
          <TreeView items={item.children} startOpen={false} />
        </div>
      )}
    </li>
  );
}

/** Only what is unfolded is drawn, so a large tree costs no more than a small one. */
export function TreeView({
  items,
  startOpen = items.length <= 20,
}: {
  items: TreeItem[];
  startOpen?: boolean;
}) {
  const [shown, setShown] = useState(STEP);
  if (items.length === 0) return <p className="text-muted text-sm">This tree has no items.</p>;
  return (
    <ul className="wrap-anywhere list-none p-0 text-sm">
      {items.slice(0, shown).map((item, place) => (
        <Branch key={place} item={item} startOpen={startOpen} />
      ))}
      {items.length > shown && (
        <li>
          <Button variant="ghost" size="sm" onClick={() => setShown(shown + STEP)}>
            Show more ({(items.length - shown).toLocaleString()} left)
          </Button>
        </li>
      )}
    </ul>
  );
}
