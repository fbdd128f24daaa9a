import { FileInput } from 'lucide-react';
import { trpc } from '@/components/api/client';
import { useBlockRun } from '@/components/compose/runs-provider';
import { useLive } from '@/components/live/live-provider';
import { LOCAL_EDIT } from '@/components/live/undo';
import { pathFrom } from '@/lib/documents/paths';
import { blockContent } from '@/lib/live/blocks';
import { setBlock } from '@/lib/live/convert-block';
import { documentMeant, missingFile, withImport } from '@/lib/manifest/missing-file';
import { formatVanceUri } from '@/lib/manifest/uri';
import type { TaskResult } from '@/lib/runs/types';
import { Offer } from './offer';

/** The way out when a block misses a file that is a document of its workbook. */
export default function ImportOffer({
  blockId,
  task,
}: {
  blockId: string;
  task: Pick<TaskResult, 'error' | 'log'>;
}) {
  const { doc, document, readOnly } = useLive();
  const { projectId, baseDir } = document;
  const { actions } = useBlockRun(blockId);
  const to = readOnly ? undefined : missingFile(task);
  const { data = [] } = trpc.documents.list.useQuery(
    { projectId },
    { enabled: Boolean(to), staleTime: Infinity },
  );
  const path =
    to &&
    documentMeant(
      to,
      baseDir,
      data.map((entry) => entry.path),
    );
  if (!to || !path) return null;

  const mended = () => {
    const content = blockContent(doc, blockId);
    const from = formatVanceUri({ project: null, path }, baseDir);
    const settings = content && withImport(content.settings, { from, to });
    return settings && { ...content, settings };
  };
  function accept(): void {
    const content = mended();
    if (content) setBlock(doc, blockId, content, LOCAL_EDIT);
    actions.start(blockId);
  }

  return (
    mended() && (
      <Offer icon={FileInput} label="Import it and run" onAccept={accept}>
        <code className="font-mono">{pathFrom(baseDir, path)}</code> is a document, and a block sees only the
        files of its workspace.
      </Offer>
    )
  );
}
