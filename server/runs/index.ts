import { atLeast } from '@/lib/documents/types';
import { parseManifest } from '@/lib/manifest/parse';
import type { RunNews } from '@/lib/runs/types';
import { type Actor, actorFor } from '@/server/access/actor';
import { type DocumentKey, openDocument } from '@/server/documents/read';
import type { RunDeps } from './deps';
import { createHistory } from './history';
import { createImports } from './imports';
import { createLauncher } from './launcher';
import { createLookup } from './lookup';
import { createNews } from './news';
import { scopeAt } from './origin';
import { createPageRuns } from './page-runs';
import { recoverRuns } from './recovery';
import { createShown } from './shown';
import { createStarters, indexOfBlock } from './start';
import { createVariables } from './variables';

/** Enough blocks to learn a page's workspaces, languages and libraries from. */
const BLOCKS_TO_WARM = 20;

export type Runs = Awaited<ReturnType<typeof createRuns>>;

export async function createRuns(deps: RunDeps) {
  const { collab, events, policy, store, runner, log } = deps;
  const logFailure = (error: unknown) => log.error({ err: error }, 'run upkeep failed');

  const news = createNews(async (documentId) => ({
    blocks: await collab.blocks(documentId),
    form: await deps.params.formOf(documentId),
    ...(await withImports(documentId)),
    pageRuns: [...pageRuns.active.values()]
      .filter(({ origin }) => origin.documentId === documentId)
      .map(({ view }) => view),
    pageRunsDone: pageRuns.allDone(documentId),
  }));
  const launcher = createLauncher(deps);
  const shown = createShown(deps, launcher, news);
  const pageRuns = createPageRuns(deps, launcher, news.changed);
  const withImports = createImports(deps, shown, news.changed);
  const lookup = createLookup(deps, launcher, pageRuns);

  async function stopRunsWithoutRights(): Promise<void> {
    for (const { person, origin, stop } of [...pageRuns.active.values(), ...launcher.active.values()]) {
      const place = origin.documentId
        ? await store.locate(origin.documentId)
        : { projectId: origin.projectId, path: origin.folder };
      const grant = place && (await policy.grantAt(actorFor(person), place));
      if (!atLeast(grant?.role ?? null, 'runner')) stop();
    }
  }

  async function warm(actor: Actor, documentId: string): Promise<void> {
    const document = await openDocument(deps, actor, { id: documentId });
    if (!actor.person || !atLeast(document.role, 'runner')) return;
    const parsed = (await collab.blocks(documentId))
      .slice(0, BLOCKS_TO_WARM)
      .map((block) => parseManifest(block.source));
    const manifests = parsed.flatMap((one) => (one.ok ? [one.manifest] : []));
    runner.warm(await scopeAt(policy, document, actor.person.id), manifests);
  }

  launcher.onProgress((run) => run.documentId && run.blockId && news.changing(run.documentId));
  collab.onBlocksChanged(news.changing);
  events.on('params', news.changed);
  events.on('access', () => {
    news.wakeAll();
    stopRunsWithoutRights().catch(logFailure);
  });
  events.on('markedAsRunning', (documentId) => void shown.dropStaleMarks(documentId).catch(logFailure));
  await recoverRuns(deps, shown);

  return {
    ...createStarters(deps, launcher, pageRuns),
    ...lookup,
    launcher,
    pageRunsDone: pageRuns.allDone,
    history: createHistory(deps, launcher, lookup.getRun),
    variables: createVariables(deps, shown),

    /** Held open until the document's runs have news. `identify` is asked anew, as a poll can outlast a sign-in. */
    async watch(
      identify: () => Promise<Actor>,
      documentId: string,
      cursor: string | null,
      signal?: AbortSignal,
    ): Promise<RunNews> {
      const allowed = async () => policy.require(await identify(), 'read', await store.locate(documentId));
      const answer = await news.watch(documentId, cursor, allowed, signal);
      if (answer.full)
        setImmediate(() =>
          identify()
            .then((actor) => warm(actor, documentId))
            .catch(logFailure),
        );
      return answer;
    },

    /** Clears one block's output, or with `all` every block's. */
    async clear(
      actor: Actor,
      key: DocumentKey,
      block: string | number | undefined | { all: true },
    ): Promise<void> {
      const document = await openDocument(deps, actor, key, 'run');
      const blocks = await collab.blocks(document.id);
      const index = typeof block === 'object' ? null : indexOfBlock(document, blocks, block);
      await shown.clear(
        document.id,
        blocks.filter((_, at) => index === null || at === index).map(({ id }) => id),
      );
    },

    async close(): Promise<void> {
      await launcher.close();
      await Promise.all([...pageRuns.active.values()].map(({ done }) => done));
    },
  };
}
