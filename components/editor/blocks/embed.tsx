import { ArrowUpRight } from 'lucide-react';
import { lazy, Suspense } from 'react';
import { trpc } from '@/components/api/client';
import { documentBytesUrl } from '@/components/api/urls';
import { useLive } from '@/components/live/live-provider';
import { Loading } from '@/components/ui/spinner';
import { labelOf } from '@/lib/documents/names';
import { documentUrl } from '@/lib/documents/url';
import { documentAt } from '../links/link-target';
import { schemaNode } from './from-schema';
import { reactView, type ViewProps } from './react-view';

const FileView = lazy(async () => ({ default: (await import('@/components/outputs/file-view')).FileView }));

function EmbedView({ node }: ViewProps) {
  const uri: string = node.attrs.uri;
  const target = documentAt(uri, useLive().document);
  const { data: embedded, error } = trpc.documents.open.useQuery(
    { projectId: target?.project ?? '', path: target?.path ?? '' },
    { enabled: target !== null },
  );
  if (!target || error) {
    return (
      <p className="!my-0 rounded-lg border border-dashed px-4 py-3 text-muted text-sm">
        <code>{uri}</code> cannot be shown.{' '}
        {error?.message ?? 'An embed needs a document, such as vance:sales.csv.'}
      </p>
    );
  }
  if (!embedded) return <Loading />;
  const picture = (address: string) => {
    const stored = documentAt(address, embedded);
    return stored ? documentBytesUrl(stored.project, stored.path) : undefined;
  };
  return (
    <section aria-label={`Embedded ${labelOf(embedded)}`} className="rounded-lg border">
      <div className="flex rounded-t-[7px] border-b bg-panel px-3 py-1.5 text-[13px] text-muted">
        <a
          data-page-link
          href={documentUrl(embedded.projectId, embedded.path)}
          draggable={false}
          className="flex min-w-0 items-center gap-1 hover:text-ink"
        >
          <span className="truncate font-medium">{labelOf(embedded)}</span>
          <ArrowUpRight aria-hidden className="size-3.5 shrink-0" />
        </a>
      </div>
      <div data-controls className="p-3">
        <Suspense fallback={<Loading />}>
          <FileView document={embedded} embedded picture={picture} />
        </Suspense>
      </div>
    </section>
  );
}

export const Embed = schemaNode('embed').extend({ addNodeView: () => reactView(EmbedView) });
