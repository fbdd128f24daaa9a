import { Link2, Pencil } from 'lucide-react';
import { useLive } from '@/components/live/live-provider';
import { IconButton } from '@/components/ui/icon-button';
import { completeAddress, linkTarget } from '../links/link-target';
import { editFieldsAt } from './fields';
import { schemaNode } from './from-schema';
import { reactView, type ViewProps } from './react-view';

function LinkCardView({ editor, node, getPos }: ViewProps) {
  const { document, readOnly } = useLive();
  const { href, title, description } = node.attrs;
  return (
    <div className="group/card relative">
      <a
        data-page-link
        href={linkTarget(completeAddress(href), document) ?? undefined}
        rel="noopener noreferrer"
        draggable={false}
        className="flex flex-col gap-0.5 rounded-lg border py-3 pr-10 pl-4 text-sm hover:bg-hover"
      >
        <span className="truncate font-medium text-[15px]">{title || href || 'New link card'}</span>
        {description && <span className="line-clamp-2 text-muted">{description}</span>}
        {title && (
          <span className="mt-1 flex items-center gap-1.5 text-faint text-xs">
            <Link2 aria-hidden className="size-3.5 shrink-0" />
            <span className="truncate">{href}</span>
          </span>
        )}
      </a>
      {!readOnly && (
        <IconButton
          icon={Pencil}
          size="sm"
          label="Edit link card"
          className="absolute top-3 right-3 opacity-0 focus-visible:opacity-100 group-hover/card:opacity-100 pointer-coarse:opacity-100"
          onClick={() => editFieldsAt(editor, getPos() ?? 0)}
        />
      )}
    </div>
  );
}

export const LinkCard = schemaNode('linkCard').extend({ addNodeView: () => reactView(LinkCardView) });
