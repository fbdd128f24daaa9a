import { randomUUID } from 'node:crypto';
import { mkdir, readFile, rename, rm, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { text } from 'node:stream/consumers';
import { findRecipe, type Recipe } from '@/lib/agents/recipes';
import { Refusal } from '@/lib/errors';
import { limits } from '@/lib/limits';
import { describeManifestError, parseManifest } from '@/lib/manifest/parse';
import { sha256 } from '@/server/access/keys';
import type { AgentHost, Conversation, Session } from '@/server/runner/models/types';
import { noSuchTool } from '@/server/runner/tool';
import type { Runner, RunRequest } from '@/server/runner/types';
import { codeOf } from '@/server/sandbox/folders';
import type { Settings } from '@/server/settings';
import { modelFor } from './models/model';

const NO_MODEL =
  'No language model is set. Set DAMOGRAN_LLM_PROVIDER, DAMOGRAN_LLM_BASE_URL, DAMOGRAN_LLM_MODEL and DAMOGRAN_LLM_API_KEY.';

/** A verified run brings its own recipes, and may keep its workers `isolated`. */
export type LocalRequest = Omit<RunRequest, 'manifest'> & {
  recipes?: ReadonlyMap<string, Recipe>;
  isolated?: boolean;
};

/**
 * Adds models to a run that has no server: the model is the environment's, and a conversation is a file.
 * `toParent` takes the answer of a spawned child, whose conversation is not kept.
 */
export function withLocalAgents(
  request: LocalRequest,
  settings: Settings,
  runner: Runner,
  toParent?: (answer: string) => void,
): LocalRequest {
  const folder = join(settings.dataDir, 'local-conversations');
  const fileOf = ({ name = '' }: Session): string =>
    join(folder, `${sha256(`${request.scope} ${name}`)}.json`);
  let open: { conversation: Conversation; file: string | null };

  async function load(file: string): Promise<Conversation | null> {
    try {
      return JSON.parse(await readFile(file, 'utf8'));
    } catch (error) {
      if (codeOf(error) === 'ENOENT') return null;
      throw error;
    }
  }

  const agents: AgentHost = {
    model: modelFor(async () => settings.model ?? Promise.reject(new Refusal('not_found', NO_MODEL))),
    recipe: async (name) =>
      request.recipes?.get(name) ??
      findRecipe(name, [request.baseDir, ''], async (path) =>
        text(await request.host.readDocument({ project: null, path })),
      ),
    hasSession: request.isolated === true,

    async begin(session) {
      const file = session && !toParent && !request.isolated ? fileOf(session) : null;
      open = { file, conversation: (file && (await load(file))) || { id: randomUUID(), messages: [] } };
      return structuredClone(open.conversation);
    },
    async append(_, message, pinned) {
      if (pinned) toParent?.(message.text);
      open.conversation.messages.push(message);
      return randomUUID();
    },
    async end(id) {
      if (!open.file) return;
      const messages = open.conversation.messages.slice(-limits.recalledMessages);
      const draft = join(folder, randomUUID());
      await mkdir(folder, { recursive: true, mode: 0o700 });
      await writeFile(draft, JSON.stringify({ id, messages }));
      await rename(draft, open.file);
    },
    forget: (session) => rm(fileOf(session), { force: true }),

    tools: async () => ({ specs: [], guide: '' }),
    callTool: (name) => Promise.reject(noSuchTool(name, [])),

    // No server would be left to run a child after the command has ended, so each one is waited for.
    async spawn({ source }, signal, output) {
      const parsed = parseManifest(source);
      if (!parsed.ok) throw new Refusal('bad_input', describeManifestError(parsed.error));
      let reply = '';
      const result = await runner.run({
        ...withLocalAgents(request, settings, runner, (answer) => {
          reply = answer;
        }),
        manifest: parsed.manifest,
        observer: { started() {}, step() {}, output },
        signal,
        inParentsTurn: true,
      });
      return { runId: randomUUID(), ended: { result, reply } };
    },
  };
  return { ...request, host: { ...request.host, agents } };
}
