import { LRUCache } from 'lru-cache';
import { Refusal } from '@/lib/errors';
import { parseManifest } from '@/lib/manifest/parse';
import { parseParams, readParams } from '@/lib/params/schema';
import type { GivenParams, Param, ParamForm, ParamValues } from '@/lib/params/types';
import { checkGiven, resolveParams, withDefaults, withoutDefaults } from '@/lib/params/values';
import type { Actor } from '@/server/access/actor';
import type { DocumentDeps } from '@/server/documents/deps';
import { openDocument } from '@/server/documents/read';

/** Values over the defaults, or `current` for those that the document's form shows. */
export type ParamRequest = GivenParams | 'current';

/** The values for a run of a manifest. One that cannot be read has none: its run says what is wrong with it. */
export function paramsOfManifest(source: string, given: GivenParams | undefined): ParamValues {
  if (!given && !source.includes('params')) return {};
  const parsed = parseManifest(source);
  return parsed.ok ? resolveParams(readParams(parsed.manifest.params), given) : {};
}

export type Params = ReturnType<typeof createParams>;

/** Everybody sees the same outputs on a page, so its form shows everybody the same values. */
export function createParams(deps: DocumentDeps) {
  const { db, collab, store, events } = deps;
  const chosen = new LRUCache<string, Promise<ParamValues>>({ max: 1000 });
  const lastParsed = new LRUCache<string, { source: string; params: Param[] | null }>({ max: 100 });

  function chosenFor(documentId: string): Promise<ParamValues> {
    let values = chosen.get(documentId);
    if (!values) {
      values = db.paramChoice
        .findUnique({ where: { documentId } })
        .then((row) => JSON.parse(row?.values ?? '{}'));
      chosen.set(documentId, values);
      values.catch(() => chosen.delete(documentId));
    }
    return values;
  }

  /** Changes take turns, so that two fields set at once are both kept. */
  async function choose(documentId: string, change: (before: ParamValues) => ParamValues): Promise<void> {
    const before = chosenFor(documentId);
    const after = before.then(async (old) => {
      const next = change(old);
      const values = JSON.stringify(next);
      if (values === JSON.stringify(old)) return old;
      await db.paramChoice.upsert({
        where: { documentId },
        create: { documentId, values },
        update: { values },
      });
      events.emit('params', documentId);
      return next;
    });
    chosen.set(
      documentId,
      after.catch(() => before),
    );
    await after;
  }

  /** Null for a compose document that is no valid manifest. */
  async function declaredIn(documentId: string): Promise<ReturnType<typeof parseParams> | null> {
    const kind = (await store.locate(documentId))?.kind;
    if (kind === 'page') return parseParams((await collab.frontMatter(documentId)).params);
    const source = (kind === 'compose' && (await collab.blocks(documentId))[0]?.source) || '';
    if (!source.includes('params')) return { params: [] };
    let last = lastParsed.get(documentId);
    if (last?.source !== source) {
      const parsed = parseManifest(source);
      last = { source, params: parsed.ok ? readParams(parsed.manifest.params) : null };
      lastParsed.set(documentId, last);
    }
    return last.params && { params: last.params };
  }

  async function requireDeclared(documentId: string): Promise<Param[] | null> {
    const declared = await declaredIn(documentId);
    if (declared && 'problem' in declared) throw new Refusal('bad_input', declared.problem);
    return declared?.params ?? null;
  }

  return {
    declared: requireDeclared,

    async formOf(documentId: string): Promise<ParamForm> {
      const declared = (await declaredIn(documentId)) ?? { params: [] };
      if ('problem' in declared) return { params: [], values: {}, problem: declared.problem };
      const { params } = declared;
      return { params, values: params.length ? withDefaults(params, await chosenFor(documentId)) : {} };
    },

    /** Sets some of the form's values. Null puts one back to its default. */
    async set(actor: Actor, documentId: string, given: GivenParams): Promise<void> {
      await openDocument(deps, actor, { id: documentId }, 'run');
      const params = (await requireDeclared(documentId)) ?? [];
      checkGiven(params, given);
      await choose(documentId, (old) => withoutDefaults(params, withDefaults(params, { ...old, ...given })));
    },

    /** The values for a run that the document will show. They become its form's. */
    async forShownRun(documentId: string, request: ParamRequest = {}): Promise<ParamValues> {
      const params = await requireDeclared(documentId);
      if (!params) return {};
      if (request === 'current')
        return params.length ? resolveParams(params, withDefaults(params, await chosenFor(documentId))) : {};
      const values = resolveParams(params, request);
      if (params.length) await choose(documentId, () => withoutDefaults(params, values));
      return values;
    },
  };
}
