import { ChevronFirst, ChevronLast, ChevronLeft, ChevronRight } from 'lucide-react';
import { IconButton } from '@/components/ui/icon-button';

interface Props {
  /** What is counted. */
  noun?: string;
  offset: number;
  size: number;
  total: number | null;
  onTurn(offset: number): void;
}

function describe({ noun = 'row', offset, size, total }: Props): string {
  if (total === null) return 'Counting rows…';
  const all = `${total.toLocaleString()} ${noun}${total === 1 ? '' : 's'}`;
  if (total <= size) return all;
  return `${(offset + 1).toLocaleString()}–${Math.min(offset + size, total).toLocaleString()} of ${all}`;
}

export function TablePager(props: Props) {
  const { offset, size, total, onTurn } = props;
  const last = Math.max(0, Math.ceil((total ?? 0) / size) - 1) * size;
  const turns = [
    { label: 'First page', icon: ChevronFirst, to: 0 },
    { label: 'Previous page', icon: ChevronLeft, to: Math.max(0, offset - size) },
    { label: 'Next page', icon: ChevronRight, to: Math.min(last, offset + size) },
    { label: 'Last page', icon: ChevronLast, to: last },
  ];
  return (
    <div className="ml-auto flex items-center">
      <span role="status" className="px-2 text-muted text-xs tabular-nums">
        {describe(props)}
      </span>
      {last > 0 &&
        turns.map(({ to, ...look }) => (
          <IconButton
            key={look.label}
            size="sm"
            {...look}
            disabled={to === offset}
            onClick={() => onTurn(to)}
          />
        ))}
    </div>
  );
}
