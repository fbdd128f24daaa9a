import { labelOf } from '@/lib/documents/names';
import { nameOf, splitEnding } from '@/lib/documents/paths';
import { Refusal } from '@/lib/errors';
import { asSeen } from '@/lib/notebook/terminal';
import { inOrder, isDisplayed } from '@/lib/runs/in-order';
import { keptCopy } from '@/lib/runs/kept-copy';
import type { BlockState, TaskResult } from '@/lib/runs/types';
import type { Actor } from '@/server/access/actor';
import type { Place } from '@/server/access/policy';
import { readDocument, streamOf } from '@/server/documents/read';
import type { Runs } from '@/server/runs';
import type { RunDeps } from '@/server/runs/deps';
import { outputsOf, wholeLog } from '@/server/runs/results';
import { tableFile } from '@/server/tables/sources';
import type { Tables } from '@/server/tables/tables';
import type { ExportFormat } from './export-file';
import type { Shown } from './exported';
import { createGatherer, fixedOutputsOf, type PageFiles } from './gather';
import type { ConvertDeps } from './import-page';

type Deps = ConvertDeps & RunDeps & { runs: Runs; tables: Tables };

function filesOf(
  deps: Deps,
  actor: Actor,
  { projectId, path, baseDir }: Place & { baseDir: string },
): PageFiles {
  const { blobs } = deps;
  return {
    path,
    baseDir,
    async document(ref) {
      const document = await readDocument(deps, actor, {
        projectId: ref.project ?? projectId,
        path: ref.path,
      });
      const { hash: key, size, kind } = document;
      return { key, name: ref.path, size, kind, open: async () => streamOf(blobs, document) };
    },
    async output({ path: name, uri, blob }) {
      if (!blob) return tableFile(deps, actor, { in: 'workspace', projectId, uri, base: baseDir });
      const known = uri.startsWith('vance-process:') ? 'answer.md' : name;
      return { key: blob.hash, name: known, size: blob.size, open: async () => blobs.read(blob.hash) };
    },
  };
}

const TRACEBACK = /^Traceback \(most recent call last\):$/m;

/** A traceback belongs to the error, and goes wherever the code goes. */
function withFailure(shown: Shown[], title: string, task: TaskResult | undefined): Shown[] {
  const last = shown.at(-1);
  const start = task?.traceback && last?.type === 'text' ? last.text.search(TRACEBACK) : -1;
  if (last?.type !== 'text' || start < 0) return [...shown, { type: 'error', title, text: '' }];
  const printed = start > 0 ? [{ ...last, text: last.text.slice(0, start) }] : [];
  return [...shown.slice(0, -1), ...printed, { type: 'error', title, text: last.text.slice(start) }];
}

/** A page as its reader sees it now, as one file. */
export async function exportPage(deps: Deps, actor: Actor, place: Place, format: ExportFormat) {
  const document = await readDocument(deps, actor, place);
  const { id, path, kind, text } = document;
  if (kind !== 'page' || text === null) throw new Refusal('bad_input', `"${path}" is not a page.`);
  const [blocks, news] = await Promise.all([
    deps.collab.blocks(id),
    deps.runs.watch(async () => actor, id, null),
  ]);
  const gather = createGatherer(filesOf(deps, actor, document), deps.tables);

  async function resultsOf(source: string, state: BlockState | undefined): Promise<Shown[]> {
    const fixed = fixedOutputsOf(source);
    if (!state?.run) return gather.outputs(fixed ?? state?.storedOutputs ?? []);
    const { result } = await deps.runs.getRun(actor, { runId: state.run.id });
    if (!result) return [{ type: 'note', text: 'This block was still running.' }];
    const shown: Shown[] = state.outOfDate ? [{ type: 'note', text: `Out of date. ${state.outOfDate}` }] : [];
    const made = outputsOf(result);
    for (const task of result.tasks) {
      const outputs = fixed ? task.outputs.filter(isDisplayed) : task.outputs;
      for (const part of inOrder(await wholeLog(deps.blobs, task), outputs))
        shown.push(
          typeof part === 'string' ? { type: 'text', text: asSeen(part) } : await gather.output(part, made),
        );
    }
    const kept = fixed?.map((ref) => ({ ...ref, blob: keptCopy(made, ref.uri) }));
    shown.push(...(await gather.outputs(kept ?? [], made)));
    return result.error ? withFailure(shown, result.error, result.tasks.at(-1)) : shown;
  }

  const results: Shown[][] = [];
  for (const block of blocks) results.push(await resultsOf(block.source, news.blocks[block.id]));
  const params = news.form?.values ?? {};
  const page = { label: labelOf(document), text, params, results, files: await gather.embedded(text) };
  const name = `${splitEnding(nameOf(path))[0]}.${format.format}`;
  return { name, bytes: await deps.converter.run('export', { page, format }) };
}
