import { lazy } from 'react';
import { useLive } from '@/components/live/live-provider';
import { Output } from '@/components/outputs/output';
import { shownFile } from '@/components/outputs/shown-file';
import { parseProcessUri } from '@/lib/agents/process-uri';
import type { FileSource } from '@/lib/kinds/table';
import type { OutputRef, RunOutput, RunView } from '@/lib/runs/types';

const ProcessOutput = lazy(() => import('@/components/outputs/process-output'));

interface Props {
  outputs: (OutputRef & Partial<RunOutput>)[];
  run: RunView | null;
  roomy?: boolean;
}

export default function BlockOutputs({ outputs, run, roomy }: Props) {
  const { projectId, baseDir } = useLive().document;
  const made = run?.tasks.flatMap((task) => task.outputs) ?? [];
  return [...outputs.entries()].map(([place, { path, uri, kind, mime, title, blob }]) => {
    const pinned = parseProcessUri(uri);
    if (pinned) return <ProcessOutput key={uri} pinned={pinned} title={title} />;
    // The run's own copy is what it made; the workspace's file may since have changed.
    const hash = (blob ?? made.findLast((output) => output.uri === uri)?.blob)?.hash;
    const source: FileSource =
      run && hash
        ? { in: 'run', runId: run.id, hash, name: path }
        : { in: 'workspace', projectId, uri, base: baseDir };
    const file = shownFile(source, { name: path, kind, mime, version: hash ? undefined : run?.id });
    return <Output key={`${place} ${uri}`} file={file} title={title} roomy={roomy} />;
  });
}
