import { z } from 'zod';
import { limits } from '@/lib/limits';
import {
  clearWorkspace,
  listFolder,
  listWorkspaces,
  measureWorkspace,
  removeFromWorkspace,
  saveAsDocument,
} from '@/server/runs/workspaces';
import { id } from '../fields';
import { procedure, router } from './base';

const document = z.object({ documentId: id });
const question = document.extend({
  blockId: id,
  code: z.string().max(limits.manifestCharacters),
  offset: z.int().min(0),
});

export const variables = router({
  gone: procedure
    .input(document)
    .query(({ ctx, input }) => ctx.services.runs.variables.gone(ctx.actor, input.documentId)),
  list: procedure
    .input(document)
    .query(({ ctx, input }) => ctx.services.runs.variables.list(ctx.actor, input.documentId)),
  restart: procedure
    .input(document)
    .mutation(({ ctx, input }) => ctx.services.runs.variables.restart(ctx.actor, input.documentId)),
  // These two change nothing, but code does not fit in an address.
  complete: procedure
    .input(question)
    .mutation(({ ctx, input }) => ctx.services.runs.variables.complete(ctx.actor, input)),
  help: procedure
    .input(question)
    .mutation(({ ctx, input }) => ctx.services.runs.variables.help(ctx.actor, input)),
});

export const history = router({
  list: procedure
    .input(document.extend({ blockId: id.optional(), cursor: z.int32().nullish() }))
    .query(({ ctx, input }) => ctx.services.runs.history.list(ctx.actor, input)),
  get: procedure
    .input(z.object({ runId: id }))
    .query(({ ctx, input }) => ctx.services.runs.history.get(ctx.actor, input.runId)),
});

const workspace = document.extend({ workspace: z.string() });
const file = workspace.extend({ path: z.string() });
const folder = file.extend({
  offset: z.int().min(0),
  limit: z.int().min(1).max(limits.folderPageEntries),
  search: z.string().max(limits.searchCharacters).optional(),
});

export const workspaces = router({
  names: procedure
    .input(document)
    .query(({ ctx, input }) => listWorkspaces(ctx.services, ctx.actor, input.documentId)),
  list: procedure
    .input(folder)
    .query(({ ctx, input: { documentId, workspace, ...query } }) =>
      listFolder(ctx.services, ctx.actor, { documentId, workspace }, query),
    ),
  size: procedure
    .input(workspace)
    .query(({ ctx, input }) => measureWorkspace(ctx.services, ctx.actor, input)),
  clear: procedure
    .input(workspace)
    .mutation(({ ctx, input }) => clearWorkspace(ctx.services, ctx.actor, input)),
  remove: procedure
    .input(file)
    .mutation(({ ctx, input }) => removeFromWorkspace(ctx.services, ctx.actor, input)),
  save: procedure.input(file).mutation(({ ctx, input }) => saveAsDocument(ctx.services, ctx.actor, input)),
});
