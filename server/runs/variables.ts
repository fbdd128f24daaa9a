import type { Actor } from '@/server/access/actor';
import type { NamespaceStatus } from '@/server/sandbox/types';
import type { RunDeps } from './deps';
import { openWithScope } from './origin';
import { outlineOf, workspacesOf } from './outline';
import type { Shown } from './shown';

export interface CodeQuestion {
  documentId: string;
  blockId: string;
  code: string;
  offset: number;
}

/** A page's Python namespaces, one for each workspace. Looking into them is for editors, as printing them is. */
export function createVariables(deps: RunDeps, shown: Shown) {
  const { collab, runner } = deps;

  async function namespacesOf(actor: Actor, documentId: string, action: 'run' | 'write') {
    const { scope } = await openWithScope(deps, actor, documentId, action);
    return { scope, workspaces: await workspacesOf(await collab.blocks(documentId), (one) => one.hasPython) };
  }

  async function whyGone(documentId: string, scope: string, workspace: string, status: NamespaceStatus) {
    if (status.state === 'dropped') return `The variables were dropped. ${status.reason}`;
    if (status.state !== 'empty') return undefined;
    const runs = await shown.runsOf(documentId);
    const hadSome = (await collab.blocks(documentId)).some(({ id }) => {
      const run = runs.get(id);
      return (
        run?.scope === scope &&
        run.workspace === workspace &&
        run.result?.tasks.some(({ type }) => type === 'python')
      );
    });
    return hadSome ? 'The variables of earlier runs are not in memory.' : undefined;
  }

  async function whereToAsk(actor: Actor, { documentId, blockId }: CodeQuestion) {
    const { scope } = await openWithScope(deps, actor, documentId, 'write');
    const block = (await collab.blocks(documentId)).find(({ id }) => id === blockId);
    const workspace = block && (await outlineOf(block.source)).workspace;
    // A page that keeps no variables must not be offered those that it once kept.
    const name = (await collab.frontMatter(documentId)).variables === true ? documentId : 'none';
    return workspace ? ([scope, workspace, name] as const) : null;
  }

  return {
    /** Why variables that the page's results suggest are not there, if any are not. */
    async gone(actor: Actor, documentId: string): Promise<string | null> {
      const { scope, workspaces } = await namespacesOf(actor, documentId, 'run');
      for (const workspace of workspaces) {
        const status = await runner.namespaceStatus(scope, workspace, documentId);
        const reason = await whyGone(documentId, scope, workspace, status);
        if (reason) return reason;
      }
      return null;
    },

    async list(actor: Actor, documentId: string) {
      const { scope, workspaces } = await namespacesOf(actor, documentId, 'write');
      return Promise.all(
        workspaces.map(async (workspace) => ({
          workspace,
          variables: await runner.variables(scope, workspace, documentId),
          status: await runner.namespaceStatus(scope, workspace, documentId),
        })),
      );
    },

    async restart(actor: Actor, documentId: string): Promise<void> {
      const { scope, workspaces } = await namespacesOf(actor, documentId, 'run');
      await Promise.all(workspaces.map((workspace) => runner.restart(scope, workspace, documentId)));
    },

    async complete(actor: Actor, question: CodeQuestion) {
      const where = await whereToAsk(actor, question);
      return where ? runner.complete(...where, question.code, question.offset) : [];
    },

    async help(actor: Actor, question: CodeQuestion) {
      const where = await whereToAsk(actor, question);
      return where && runner.help(...where, question.code, question.offset);
    },
  };
}
