import { z } from 'zod';
import { cleanFolder, isWithin } from '@/lib/documents/paths';
import type { OpenDocument } from '@/lib/documents/types';
import { Refusal } from '@/lib/errors';
import type { Actor } from '@/server/access/actor';
import type { Action, Place } from '@/server/access/policy';
import type { DocumentDeps } from '@/server/documents/deps';
import { openDocument } from '@/server/documents/read';
import type { Runs } from '@/server/runs';
import type { RunDeps } from '@/server/runs/deps';

export type AgentDeps = RunDeps & { runs: Runs };

/** Who calls a tool, and from where. The policy is asked for each call, whatever this says. */
export interface ToolContext<Deps = DocumentDeps> {
  deps: Deps;
  actor: Actor;
  signal: AbortSignal;
  /** The app, or with '' the project, that the caller works in. An outside program has none, and needs no leave. */
  home?: { projectId: string; folder: string };
  /** The document that the person has open, and the block that they selected. */
  open?: { documentId: string; blockId?: string };
  /** Resolves when the caller may do what `wish` says, such as "read notes.md"; otherwise it refuses. */
  approve(wish: string): Promise<void>;
  /** Told of each run that a tool starts, and again with `long` when it goes on after the call. */
  onRun?(runId: string, long: boolean): void;
}

export const projectField = z.string().optional().describe('Needed only when it is not clear which project.');
export const pathField = z.string().describe("The document's path from the project's root.");

export const documentFields = {
  projectId: projectField,
  path: pathField.optional(),
  id: z.string().optional().describe('In place of the path. Without both: the document that is open.'),
};

export type DocumentInput = z.output<z.ZodObject<typeof documentFields>>;

async function projectOf({ deps, actor, home }: ToolContext, given?: string): Promise<string> {
  const known = given || home?.projectId;
  if (known) return known;
  const [only, ...others] = new Set((await deps.policy.grants(actor)).map((grant) => grant.projectId));
  if (only && others.length === 0) return only;
  throw new Refusal('bad_input', 'Say which project with "projectId". project_list gives the ids.');
}

/** Asks for leave when a place lies beyond the caller's home. */
export async function reach({ home, approve }: ToolContext, verb: string, place: Place): Promise<void> {
  if (!home) return;
  const name = place.path ? `"${place.path}"` : 'the whole project';
  if (place.projectId !== home.projectId)
    await approve(`${verb} ${name} in another project (${place.projectId})`);
  else if (!isWithin(place.path, home.folder))
    await approve(`${verb} ${name}, which is outside this workbook`);
}

const verbs: Record<Action, string> = { read: 'read', run: 'run', write: 'change', manage: 'manage' };

export async function placeFor(
  context: ToolContext,
  input: { projectId?: string; path: string },
  action: Action,
): Promise<Place> {
  const place = { projectId: await projectOf(context, input.projectId), path: cleanFolder(input.path) };
  await reach(context, verbs[action], place);
  return place;
}

export async function documentFor(
  context: ToolContext,
  { projectId, path, id = context.open?.documentId }: DocumentInput,
  action: Action,
): Promise<OpenDocument> {
  const { deps, actor } = context;
  if (path) return openDocument(deps, actor, await placeFor(context, { projectId, path }, action), action);
  if (!id) throw new Refusal('bad_input', 'Say which document with "path".');
  const document = await openDocument(deps, actor, { id }, action);
  await reach(context, verbs[action], document);
  return document;
}
