import { z } from 'zod';
import type { OpenDocument } from '@/lib/documents/types';
import { Refusal } from '@/lib/errors';
import { lineEndOf, toLf } from '@/lib/live/line-ends';
import { joinManaged } from '@/lib/manifest/managed';
import { describeManifestError, parseManifest } from '@/lib/manifest/parse';
import { joinBlock, splitBlock } from '@/lib/manifest/script-block';
import { scriptKindOf } from '@/lib/manifest/script-kinds';
import { writeFence } from '@/lib/workpage/fence';
import { listFences } from '@/lib/workpage/fences';
import type { Action } from '@/server/access/policy';
import type { LiveBlock } from '@/server/collab/types';
import { stale } from '@/server/documents/write';
import { type Tools, toolMaker } from '@/server/runner/tool';
import { indexOfBlock } from '@/server/runs/start';
import { changeText } from './change';
import { type AgentDeps, type DocumentInput, documentFields, documentFor, type ToolContext } from './context';
import { followRun, paramValues, startWithLeave } from './runs';

const tool = toolMaker<ToolContext<AgentDeps>>();

const blockInput = z.object({
  ...documentFields,
  block: z
    .int()
    .min(1)
    .optional()
    .describe('Counts compose blocks from 1. Without it: the selected or only one.'),
});

async function blockFor(
  context: ToolContext,
  input: DocumentInput & { block?: number },
  action: Action,
): Promise<{ document: OpenDocument; block: LiveBlock; index: number }> {
  const document = await documentFor(context, input, action);
  const blocks = document.kind === 'file' ? [] : await context.deps.collab.blocks(document.id);
  const selected = context.open?.documentId === document.id ? context.open.blockId : undefined;
  const index = indexOfBlock(document, blocks, input.block ?? selected);
  return { document, block: blocks[index] as LiveBlock, index };
}

function editedManifest(
  { fence, source }: LiveBlock,
  { script, manifest }: { script?: string; manifest?: string },
) {
  if ((script === undefined) === (manifest === undefined))
    throw new Refusal('bad_input', 'Give either "script" or "manifest".');
  if (script !== undefined && !scriptKindOf(fence))
    throw new Refusal('bad_input', 'This is a full compose block. Give its "manifest".');
  const edited =
    script === undefined
      ? toLf(manifest ?? '').replace(/\n?$/, '\n')
      : joinBlock({ ...splitBlock(fence, source), script: toLf(script) });
  const parsed = parseManifest(edited);
  if (!parsed.ok)
    throw new Refusal('bad_input', `Nothing was changed. ${describeManifestError(parsed.error)}`);
  return edited;
}

export const blockTools: Tools<ToolContext<AgentDeps>> = {
  compose_block_edit: tool(
    'Changes one compose block, and nothing else in its document.',
    blockInput.extend({
      script: z.string().optional().describe('For a script block: all of its new code, without any YAML.'),
      manifest: z.string().optional().describe('In place of "script": all of its new YAML.'),
    }),
    async (input, context) => {
      const { document, block, index } = await blockFor(context, input, 'write');
      const edited = editedManifest(block, input);
      return changeText(context, document, (text) => {
        if (document.kind !== 'page') return edited;
        const fence = listFences(text)[index];
        if (fence?.source !== block.source) throw stale();
        const old = text.slice(fence.start, fence.end);
        const written = writeFence(fence.fence, joinManaged(edited, fence.managed), old, lineEndOf(old));
        return text.slice(0, fence.start) + written + text.slice(fence.end);
      });
    },
  ),

  compose_block_run: tool(
    'Runs a stored compose block, which then shows the result on its page. Without "params" it takes the values of the form.',
    blockInput.extend({ params: paramValues }),
    async (input, context) => {
      const { document, block } = await blockFor(context, input, 'run');
      const request = { document: { id: document.id }, block: block.id };
      const runId = await startWithLeave(context, document, block.source, (confirm) =>
        context.deps.runs.startBlock(context.actor, {
          ...request,
          params: input.params ?? 'current',
          confirm,
        }),
      );
      return followRun(context, runId);
    },
  ),

  compose_block_clear_output: tool("Clears a compose block's output.", blockInput, async (input, context) => {
    const { document, block, index } = await blockFor(context, input, 'run');
    await context.deps.runs.clear(context.actor, { id: document.id }, block.id);
    return { path: document.path, block: index + 1, cleared: true };
  }),
};
