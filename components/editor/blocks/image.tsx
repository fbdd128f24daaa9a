import { ImageOff } from 'lucide-react';
import { useState } from 'react';
import { documentBytesUrl } from '@/components/api/urls';
import { useLive } from '@/components/live/live-provider';
import { documentAt, linkTarget } from '../links/link-target';
import { schemaNode } from './from-schema';
import { reactView, type ViewProps } from './react-view';

function ImageView({ node }: ViewProps) {
  const { document } = useLive();
  const [broken, setBroken] = useState<string | null>(null);
  const { alt, title, href } = node.attrs;
  const src = String(node.attrs.src ?? '');
  const stored = documentAt(src, document);
  const url = stored
    ? documentBytesUrl(stored.project, stored.path)
    : src.startsWith('data:image/')
      ? src
      : linkTarget(src, document);

  if (!url || url === broken) {
    return (
      <span className="inline-flex max-w-full items-center gap-2 rounded-md bg-panel px-2.5 py-1 text-muted text-sm">
        <ImageOff aria-hidden className="size-4 shrink-0" />
        <span className="truncate">Missing image: {alt || src}</span>
      </span>
    );
  }
  const image = (
    <img
      src={url}
      alt={alt ?? ''}
      title={title ?? undefined}
      loading="lazy"
      referrerPolicy="no-referrer"
      draggable={false}
      className="rounded-md"
      onError={() => setBroken(url)}
    />
  );
  const target = href && linkTarget(href, document);
  return target ? (
    <a data-page-link href={target} rel="noopener noreferrer">
      {image}
    </a>
  ) : (
    image
  );
}

export const Image = schemaNode('image').extend({ addNodeView: () => reactView(ImageView) });
