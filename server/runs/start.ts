import { cleanFolder } from '@/lib/documents/paths';
import type { OpenDocument } from '@/lib/documents/types';
import { Refusal } from '@/lib/errors';
import { WHOLE_DOCUMENT } from '@/lib/live/layout';
import type { GivenParams } from '@/lib/params/types';
import { type Actor, signedIn } from '@/server/access/actor';
import type { ConversationChoice } from '@/server/agents/host';
import type { LiveBlock } from '@/server/collab/types';
import { type DocumentKey, openDocument, readDocument } from '@/server/documents/read';
import { type ParamRequest, paramsOfManifest } from '@/server/params';
import { requireConfirmation } from './confirmation';
import type { RunDeps } from './deps';
import type { Launcher } from './launcher';
import { originOfDocument, originOfYaml } from './origin';
import { type PageRuns, runsWithPage } from './page-runs';

export interface BlockRequest {
  document: DocumentKey;
  /** An id, or a position among the compose blocks from 1. */
  block?: string | number;
  until?: boolean;
  params?: ParamRequest;
  confirm?: string;
}

export type ComposeRequest = {
  projectId: string;
  basePath?: string;
  params?: GivenParams;
  confirm?: string;
  conversation?: ConversationChoice;
} & ({ path: string } | { yaml: string });

export function indexOfBlock(
  { path }: OpenDocument,
  blocks: LiveBlock[],
  block: string | number | undefined,
): number {
  const count = `"${path}" has ${blocks.length} compose block${blocks.length === 1 ? '' : 's'}`;
  if (block === undefined && blocks.length !== 1) {
    throw new Refusal('bad_input', blocks.length ? `${count}. Say which one with "block".` : `${count}.`);
  }
  const index = typeof block === 'string' ? blocks.findIndex(({ id }) => id === block) : (block ?? 1) - 1;
  if (blocks[index]) return index;
  throw new Refusal(
    'not_found',
    typeof block === 'string' ? 'This block was deleted.' : `${count}, so there is no block ${block}.`,
  );
}

/** The ways to start a run. Each gives the run's id as soon as its record is stored. */
export function createStarters(deps: RunDeps, launcher: Launcher, pageRuns: PageRuns) {
  const { policy, collab } = deps;
  return {
    /** Runs a stored block, which then shows the run. */
    async startBlock(actor: Actor, request: BlockRequest): Promise<string> {
      const { document: key, block, until, confirm } = request;
      const document = await openDocument(deps, actor, key, 'run');
      const person = signedIn(actor);
      const all = document.kind === 'file' ? [] : await collab.blocks(document.id);
      const last = indexOfBlock(document, all, block ?? (until && all.length ? all.length : undefined));
      const blocks = all.slice(until ? 0 : last, last + 1);
      await requireConfirmation(
        deps,
        person,
        document,
        until ? blocks.filter(runsWithPage) : blocks,
        confirm,
      );
      const origin = await originOfDocument(policy, person, document);
      const params = await deps.params.forShownRun(document.id, request.params);
      const keepsVariables = (await collab.frontMatter(document.id)).variables === true;
      if (until) return pageRuns.start(person, origin, document.id, blocks, params, keepsVariables);
      const sharing = keepsVariables && {
        variables: { freshIn: () => false },
        after: pageRuns.allDone(document.id),
      };
      const { id: blockId, source } = all[last] as LiveBlock;
      return (await launcher.launch({ person, origin, blockId, source, params, ...sharing })).run.id;
    },

    /** Runs a manifest and writes nothing back. Sending one's own YAML is an editor's right. */
    async startCompose(actor: Actor, request: ComposeRequest): Promise<string> {
      const { projectId, conversation } = request;
      const person = signedIn(actor);
      if (typeof conversation === 'object')
        await deps.conversations.requireOwn(person, projectId, conversation.id);
      if ('yaml' in request) {
        const base = request.basePath === undefined ? undefined : cleanFolder(request.basePath);
        await policy.require(actor, 'write', { projectId, path: base ?? '' });
        const origin = await originOfYaml(policy, person, projectId, base);
        const params = paramsOfManifest(request.yaml, request.params);
        return (
          await launcher.launch({ person, origin, blockId: null, source: request.yaml, params, conversation })
        ).run.id;
      }
      const document = await readDocument(deps, actor, { projectId, path: request.path }, 'run');
      if (document.text === null || document.kind === 'page') {
        throw new Refusal(
          'bad_input',
          `"${document.path}" is not a compose document. Use block-run for a page.`,
        );
      }
      const [stored] = await collab.blocks(document.id);
      const block = stored ?? {
        id: WHOLE_DOCUMENT,
        fence: 'vance-compose',
        source: document.text,
        managed: null,
      };
      await requireConfirmation(deps, person, document, [block], request.confirm);
      const origin = await originOfDocument(policy, person, document);
      const params = paramsOfManifest(block.source, request.params);
      return (
        await launcher.launch({ person, origin, blockId: null, source: block.source, params, conversation })
      ).run.id;
    },
  };
}
