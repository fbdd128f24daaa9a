import { text as readAll } from 'node:stream/consumers';
import { findRecipe, type Recipe } from '@/lib/agents/recipes';
import { Refusal } from '@/lib/errors';
import { type Actor, actorFor } from '@/server/access/actor';
import { sha256 } from '@/server/access/keys';
import type { Place } from '@/server/access/policy';
import { newId } from '@/server/db/ids';
import type { DocumentDeps } from '@/server/documents/deps';
import { readDocument } from '@/server/documents/read';
import type { AgentHost, Session } from '@/server/runner/models/types';
import { callFrom, specsOf } from '@/server/runner/tool';
import type { RunDeps } from '@/server/runs/deps';
import type { ActiveRun, Launch } from '@/server/runs/launcher';
import type { Address } from './conversations';
import { documentTools } from './tools/documents';

/**
 * Which conversation a run's agent tasks continue, when that is not simply its manifest's session: the one with
 * this id, a new one for each task, or the manifest's if it has one and otherwise a new one.
 */
export type ConversationChoice = { id: string } | 'fresh' | 'own or fresh';

/** The app's recipe, or else the project's, as far as the person may read them. */
export async function recipeAt(
  deps: DocumentDeps,
  actor: Actor,
  place: Place,
  name: string,
): Promise<Recipe> {
  const app = await deps.policy.appAt(place);
  return findRecipe(name, [app?.folder ?? '', ''], async (path) => {
    const { text } = await readDocument(deps, actor, { projectId: place.projectId, path });
    if (text === null) throw new Refusal('bad_input', `The recipe ${path} is not UTF-8 text.`);
    return text;
  });
}

/** A run's view of models and conversations, with the rights of whoever started it. */
export function agentHostFor(
  deps: RunDeps,
  entry: ActiveRun,
  launch: (child: Launch) => Promise<ActiveRun>,
): AgentHost {
  const { run, person, origin, conversation: choice, verified } = entry;
  const { conversations, policy } = deps;
  const { projectId } = origin;
  const actor = { ...actorFor(person), inRun: true as const };
  const place = { projectId, path: origin.folder };
  const appFolder = async (): Promise<string> => (await policy.appAt(place))?.folder ?? '';
  const at = (key: string): Address => ({ projectId, ownerId: person.id, key });
  // A name counts within its app, so that a block cannot draw out what its runner said in another.
  const addressOf = ({ name = '' }: Session): Address => at(`session ${origin.scope} ${sha256(name)}`);
  const followsManifest = choice === undefined || choice === 'own or fresh';
  const held = new Set<string>();

  async function end(id: string): Promise<void> {
    if (held.delete(id)) conversations.end(id);
  }

  return {
    model: deps.models.model,
    recipe: async (name) => verified?.recipes.get(name) ?? recipeAt(deps, actor, place, name),
    hasSession: choice !== undefined,

    async begin(session, signal) {
      const address = session && followsManifest ? addressOf(session) : at(`once ${newId()}`);
      const id = typeof choice === 'object' ? choice.id : await conversations.open(address);
      const conversation = await conversations.begin(id, signal);
      held.add(id);
      // A runner in another process may die in the middle of a turn.
      void entry.done.then(() => end(id));
      return conversation;
    },
    append: (id, message, pinned) => conversations.append(id, message, pinned ? run.id : null),
    end,
    async forget(session) {
      if (followsManifest) await conversations.close(addressOf(session));
    },

    async tools() {
      const folder = await appFolder();
      const reach = folder ? `, and you may use only those under "${folder}/"` : '';
      const guide = `The doc_ tools work on the workbook's documents, which are not in the workspace. Their paths start at the project's root${reach}.`;
      return { specs: specsOf(documentTools), guide };
    },
    async callTool(name, input, signal) {
      const folder = await appFolder();
      const reach = folder ? `in the app "${folder}"` : 'of this project';
      const approve = () =>
        Promise.reject(new Refusal('forbidden', `An agent may use only documents ${reach}.`));
      return callFrom(documentTools, name, input, {
        deps,
        actor,
        signal,
        home: { projectId, folder },
        approve,
      });
    },

    async spawn({ source, wait }, signal, onOutput) {
      const parent = { id: run.id, onOutput: wait ? onOutput : undefined };
      const child = await launch({
        person,
        origin,
        blockId: null,
        source,
        params: run.params,
        signal,
        parent,
        conversation: 'fresh',
        verified: verified && { recipes: verified.recipes },
      });
      const runId = child.run.id;
      const result = wait && (await child.done).result;
      if (!result) return { runId };
      const kept = result.tasks[0]?.outputs[0]?.blob;
      return { runId, ended: { result, reply: kept ? await readAll(deps.blobs.read(kept.hash)) : '' } };
    },
  };
}
