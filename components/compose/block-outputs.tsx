import { lazy } from 'react';
import { useLive } from '@/components/live/live-provider';
import { StoredText } from '@/components/notebooks/stored-text';
import { Output } from '@/components/outputs/output';
import { type ShownFile, shownFile } from '@/components/outputs/shown-file';
import { parseProcessUri } from '@/lib/agents/process-uri';
import { nameOf } from '@/lib/documents/paths';
import type { OpenDocument } from '@/lib/documents/types';
import type { FileSource } from '@/lib/kinds/table';
import { resolveVanceUri, schemeOf } from '@/lib/manifest/uri';
import { storedText } from '@/lib/notebook/stored-text';
import { RESULTS_FOLDER } from '@/lib/runs/in-order';
import { keptCopy } from '@/lib/runs/kept-copy';
import { pictureUri } from '@/lib/runs/picture';
import type { OutputRef, RunOutput, RunView } from '@/lib/runs/types';

const ProcessOutput = lazy(() => import('@/components/outputs/process-output'));

interface Props {
  outputs: (OutputRef & Partial<RunOutput>)[];
  run: RunView | null;
  roomy?: boolean;
}

function sourceOf(uri: string, { projectId, baseDir }: OpenDocument): FileSource {
  if (schemeOf(uri) !== 'vance') return { in: 'workspace', projectId, uri, base: baseDir };
  const { project, path } = resolveVanceUri(uri, baseDir);
  return { in: 'document', projectId: project ?? projectId, path };
}

export default function BlockOutputs({ outputs, run, roomy }: Props) {
  const { document } = useLive();
  const made = [...(run?.tasks.flatMap((task) => task.outputs) ?? []), ...(run?.fixedOutputs ?? [])];
  function fileAt(uri: string, name: string, blob?: RunOutput['blob']): ShownFile {
    // The run's own copy is what it made; the workspace's file may since have changed.
    const hash = (blob ?? keptCopy(made, uri))?.hash;
    const source: FileSource =
      run && hash ? { in: 'run', runId: run.id, hash, name } : sourceOf(uri, document);
    return shownFile(source, { name, version: hash ? undefined : run?.id });
  }
  return [...outputs.entries()].map(([place, { path, uri, kind, mime, title, blob }]) => {
    const pinned = parseProcessUri(uri);
    if (pinned) return <ProcessOutput key={uri} pinned={pinned} title={title} />;
    const text = storedText({ uri });
    if (text !== undefined) return <StoredText key={place} text={text} kind={kind} title={title} />;
    const bare = path.startsWith(`${RESULTS_FOLDER}/`);
    const picture = (address: string) => {
      const near = pictureUri({ uri, path }, address);
      return near && fileAt(near, nameOf(near)).url;
    };
    const file = { ...fileAt(uri, path, blob), name: bare ? nameOf(path) : path, kind, mime, picture };
    return <Output key={`${place} ${uri}`} file={file} title={title} roomy={roomy} bare={bare} />;
  });
}
