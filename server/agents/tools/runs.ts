import { isUtf8 } from 'node:buffer';
import { buffer } from 'node:stream/consumers';
import { z } from 'zod';
import { Refusal } from '@/lib/errors';
import { limits } from '@/lib/limits';
import { signedIn } from '@/server/access/actor';
import { readDocument } from '@/server/documents/read';
import { type Tools, toolMaker } from '@/server/runner/tool';
import { NeedsConfirmation, type Setting, touchesBeyond } from '@/server/runs/confirmation';
import { report } from '@/server/runs/report';
import type { Run } from '@/server/runs/run';
import { type AgentDeps, documentFor, placeFor, projectField, reach, type ToolContext } from './context';
import { partFields, partOf } from './documents';

type Context = ToolContext<AgentDeps>;
const tool = toolMaker<Context>();
const runId = z.string();

export const paramValues = z
  .record(z.string(), z.union([z.string(), z.number(), z.boolean()]))
  .optional()
  .describe('Values for what is declared under "params:", by name. The others take their defaults.');

/** The assistant's edits count as the person's own, so it asks whenever a run reaches out, whoever wrote it. */
export async function startWithLeave(
  { deps, actor, home, approve, signal }: Context,
  setting: Setting,
  source: string,
  start: (confirm?: string) => Promise<string>,
): Promise<string> {
  const touches = home ? await touchesBeyond(deps, signedIn(actor), setting, source) : [];
  if (touches.length > 0) await approve(`start a run that reaches beyond this app. ${touches.join(' ')}`);
  try {
    signal.throwIfAborted();
    return await start();
  } catch (error) {
    if (!(error instanceof NeedsConfirmation)) throw error;
    const { changedBy, touches: changed, token } = error.confirmation;
    await approve(`run a block that ${changedBy.join(', ')} changed. ${changed.join(' ')}`);
    return start(token);
  }
}

async function reportAfter({ deps, actor }: Context, id: string, seconds: number) {
  return report(deps.blobs, await deps.runs.waitFor(actor, { runId: id }, seconds));
}

/** The result of a short run, or word that a long one goes on. */
export async function followRun(context: Context, id: string) {
  context.onRun?.(id, false);
  const result = await reportAfter(context, id, limits.toolRunSeconds);
  if (result.running) context.onRun?.(id, true);
  return result;
}

async function runFor(context: Context, id: string, verb: string): Promise<Run> {
  const run = await context.deps.runs.getRun(context.actor, { runId: id });
  const place = run.documentId ? await context.deps.store.locate(run.documentId) : null;
  await reach(context, `${verb} a run of`, place ?? { projectId: run.projectId, path: run.baseDir });
  return run;
}

export const runTools: Tools<Context> = {
  compose_run: tool(
    `Runs a manifest and changes no page. After ${limits.toolRunSeconds} s it returns "running": true, and the run goes on.`,
    z.object({
      projectId: projectField,
      composePath: z.string().optional().describe('A compose document.'),
      composeYaml: z.string().optional().describe('In place of the path: a manifest.'),
      params: paramValues,
      composeBasePath: z
        .string()
        .optional()
        .describe('The folder whose workspaces and documents the YAML uses.'),
    }),
    async ({ projectId, composePath: path, composeYaml: yaml, composeBasePath, params }, context) => {
      const { deps, actor, home } = context;
      if (!path === !yaml) throw new Refusal('bad_input', 'Give either "composePath" or "composeYaml".');
      const start =
        (what: { projectId: string } & ({ path: string } | { yaml: string; basePath: string })) =>
        (confirm?: string) =>
          deps.runs.startCompose(actor, { ...what, params, confirm, conversation: 'own or fresh' });
      if (yaml) {
        const place = await placeFor(
          context,
          { projectId, path: composeBasePath ?? home?.folder ?? '' },
          'run',
        );
        const setting = {
          ...place,
          baseDir: place.path,
          app: (await deps.policy.appAt(place))?.folder ?? null,
        };
        const what = { projectId: place.projectId, yaml, basePath: place.path };
        return followRun(context, await startWithLeave(context, setting, yaml, start(what)));
      }
      const { id } = await documentFor(context, { projectId, path }, 'run');
      const document = await readDocument(deps, actor, { id });
      const what = { projectId: document.projectId, path: document.path };
      return followRun(context, await startWithLeave(context, document, document.text ?? '', start(what)));
    },
  ),

  compose_status: tool(
    'Tells how a run is doing, or how it ended.',
    z.object({
      runId,
      waitSeconds: z.number().min(0).max(50).default(0).describe('Waits this long for its end.'),
    }),
    async (input, context) => {
      const { id } = await runFor(context, input.runId, 'read');
      // The assistant is woken by the end of a run, and must not sit in a wait that Stop cannot end.
      return reportAfter(context, id, context.onRun ? 0 : input.waitSeconds);
    },
  ),

  compose_cancel: tool('Stops a run.', z.object({ runId }), async (input, context) => {
    const { id } = await runFor(context, input.runId, 'stop');
    await context.deps.runs.cancel(context.actor, { runId: id });
    return reportAfter(context, id, 5);
  }),

  compose_output_read: tool(
    'Reads a text output of a finished run. The first line is not part of it.',
    z.object({ runId, path: z.string().describe("The output's path in the run's result."), ...partFields }),
    async (input, context) => {
      const { result } = await runFor(context, input.runId, 'read');
      const outputs = [
        ...(result?.tasks.flatMap((task) => task.outputs) ?? []),
        ...(result?.fixedOutputs ?? []),
      ];
      const blob = outputs.findLast(({ path }) => path === input.path)?.blob;
      if (!blob) throw new Refusal('not_found', `The run has no output "${input.path}".`);
      const bytes =
        blob.size <= limits.toolFileBytes ? await buffer(context.deps.blobs.read(blob.hash)) : null;
      if (!bytes || !isUtf8(bytes))
        throw new Refusal('bad_input', `"${input.path}" is not text, or too large. Look at it in a run.`);
      return partOf(bytes.toString(), input, input.path);
    },
  ),
};
