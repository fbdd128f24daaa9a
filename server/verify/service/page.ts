import type { OpenDocument } from '@/lib/documents/types';
import type { ParamValues } from '@/lib/params/types';
import { actorFor, type Person } from '@/server/access/actor';
import { readDocument } from '@/server/documents/read';
import type { Runs } from '@/server/runs';
import type { RunDeps } from '@/server/runs/deps';
import { hostFor, placeOf } from '@/server/runs/host';
import { originOfDocument } from '@/server/runs/origin';
import type { Basis } from '@/server/runs/out-of-date';
import type { Page } from '../types';

export interface VerifyDeps extends RunDeps {
  runs: Runs;
}

export type StoredPage = Awaited<ReturnType<typeof readPage>>;

/** The page with every edit that has reached the server, as `person` would run it. */
export async function readPage(
  deps: VerifyDeps,
  person: Person,
  document: OpenDocument,
  params: ParamValues,
) {
  const actor = actorFor(person);
  const origin = await originOfDocument(deps.policy, person, document);
  const blocks = await deps.collab.blocks(document.id);
  /** Filled with every document that is looked at. */
  const basis: Basis = { imports: {} };
  const page: Page = {
    name: document.path,
    sources: blocks.map(({ source }) => source),
    frontMatter: await deps.collab.frontMatter(document.id),
    params,
    baseDir: origin.baseDir,
    scope: origin.scope,
    authorizations: { person: person.id, role: document.role },
    documents: {
      ...hostFor(deps, actor, origin, basis),
      async hashOf(ref) {
        const { id, path, hash } = await readDocument(deps, actor, await placeOf(deps, actor, origin, ref));
        basis.imports[id] = { name: path, hash };
        return hash;
      },
    },
    workspaces: deps.runner,
  };
  return { page, person, document, origin, blocks, basis };
}
