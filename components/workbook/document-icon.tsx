import {
  ChartColumn,
  File,
  FileCode,
  FileText,
  ListTree,
  type LucideIcon,
  Settings2,
  SquareTerminal,
  Table,
} from 'lucide-react';
import type { DocumentEntry, DocumentKind } from '@/lib/documents/types';

export const kindIcons: Record<DocumentKind, LucideIcon> = {
  page: FileText,
  compose: SquareTerminal,
  app: Settings2,
  records: Table,
  tree: ListTree,
  chart: ChartColumn,
  text: FileCode,
  file: File,
};

export function DocumentIcon({ entry }: { entry: Pick<DocumentEntry, 'kind' | 'icon'> }) {
  const Icon = kindIcons[entry.kind];
  return (
    <span
      aria-hidden
      className="flex size-5 shrink-0 items-center justify-center overflow-hidden text-[15px] text-faint leading-none"
    >
      {entry.icon ?? <Icon className="size-4" />}
    </span>
  );
}
