/** A page's model tasks, and the recipes that its `dispatch` lets them use. */
import { Readable } from 'node:stream';
import { DEFAULT_LLM_RECIPE, type Recipe } from '@/lib/agents/recipes';
import { joinPath, nameOf } from '@/lib/documents/paths';
import { Refusal } from '@/lib/errors';
import {
  BUILT_IN_OWNER,
  bindRole,
  briefWorker,
  dispatchProblems,
  ISOLATED_WORKER,
} from '@/lib/ledger/dispatch';
import type { Entry } from '@/lib/ledger/work';
import type { Manifest, Task, TaskOf } from '@/lib/manifest/schema';
import { DEFAULT_AGENT_RECIPE } from '@/lib/manifest/script-kinds';
import { findDrift, generateRoleBodies } from '@/server/ledger/role-bodies';
import { entryOf } from '@/server/runner/evidence/snapshot';
import { unlessMissing } from '@/server/runner/workspaces/entries';
import type { Plan } from './plan';
import { loadRole, OWN, type RecipeRole, readText } from './recipes';
import type { Page } from './types';

type ModelTask = TaskOf<'llm' | 'agent' | 'spawn'>;

const USUAL_REPORT =
  'What the task asks for, with every defect that you found and whatever you could not check.';

const isModelTask = (task: Task): task is ModelTask => 'prompt' in task;

function roleOf(task: ModelTask, { session }: Manifest): string {
  return (
    task.recipe ?? (task.type === 'llm' ? DEFAULT_LLM_RECIPE : (session?.recipe ?? DEFAULT_AGENT_RECIPE))
  );
}

export function modelTasksOf(manifest: Manifest): { at: number; role: string }[] {
  return manifest.tasks.flatMap((task, at) =>
    isModelTask(task) ? [{ at, role: roleOf(task, manifest) }] : [],
  );
}

export type Workers = Awaited<ReturnType<typeof bindWorkers>>;

export async function bindWorkers(page: Page, { settings, running }: Plan) {
  const used = [
    ...new Set(running.flatMap(({ manifest }) => modelTasksOf(manifest).map(({ role }) => role))),
  ];
  const dispatch = settings.dispatch ?? { roles: used, isolated: false, inline_workers: false };
  const roles: RecipeRole[] = [];
  for (const identity of new Set([ISOLATED_WORKER, ...dispatch.roles])) {
    const role = await unlessMissing(loadRole(page, identity, settings.needs));
    if (role) roles.push(role);
  }
  const registry = { owner: OWN, needs: [...settings.needs, BUILT_IN_OWNER], roles };
  const problems = dispatchProblems(dispatch, registry);
  if (problems.length > 0) throw new Refusal('bad_input', problems.join('\n'));
  const bound = used.map((name) => [name, bindRole(dispatch, registry, name) as RecipeRole] as const);
  const generated = generateRoleBodies(dispatch, registry, used);
  const placed = (path: string): string => joinPath(page.baseDir, path);

  /** Other pages of the app keep their copies in the same folder, so only this page's are looked at. */
  async function drift() {
    const stored = new Map<string, string>();
    for (const path of generated.keys()) {
      const text = await unlessMissing(readText(page, placed(path)));
      if (text !== null) stored.set(path, text);
    }
    return findDrift(generated, stored);
  }

  function briefed(task: ModelTask, manifest: Manifest): Task {
    // Only a child that is waited for leaves a report.
    const waited = task.type === 'spawn' ? { ...task, wait: true } : task;
    if (!dispatch.isolated) return waited;
    const role = roleOf(task, manifest);
    const assignment = { role, task: task.prompt, report: task.report ?? USUAL_REPORT, conversation: [] };
    const brief = briefWorker(dispatch, registry, assignment);
    return { ...waited, recipe: role, prompt: `${brief.task}\n\nYour report must hold: ${brief.report}` };
  }

  return {
    isolated: dispatch.isolated,
    recipes: new Map<string, Recipe>(bound.map(([name, { recipe }]) => [name, recipe])),
    entries: bound.map(([name, { body }]): Entry => entryOf(`recipes/${name}`, 'recipe', body)),
    drift,

    async generate(): Promise<void> {
      for (const { path } of await drift()) {
        const content = Readable.from([Buffer.from(generated.get(path) ?? '')]);
        await page.documents.writeDocument({ project: null, path: placed(path) }, content).catch((error) => {
          if (!(error instanceof Refusal)) throw error;
          throw new Refusal(
            error.code,
            `The copy of the recipe ${nameOf(path)} cannot be stored. ${error.message}`,
          );
        });
      }
    },

    brief: (manifest: Manifest): Manifest => ({
      ...manifest,
      tasks: manifest.tasks.map((task) => (isModelTask(task) ? briefed(task, manifest) : task)),
    }),
  };
}
