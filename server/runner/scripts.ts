import type { Manifest, StateType } from '@/lib/manifest/schema';
import type { Exit, Language, Script } from '@/server/sandbox/types';
import { readState, writeCache } from './state';
import type { LocalWorkspace } from './targets/types';

const languages: Record<StateType, Language> = { exec: 'bash', python: 'python', js: 'js', r: 'r' };

/** Runs a person's code, with the document's state where that is on for the type. */
export async function runWithState(
  { folder, sandbox }: LocalWorkspace,
  stateKey: string | null,
  type: StateType,
  script: Omit<Script, 'workspace' | 'language' | 'state'>,
): Promise<Exit> {
  const state = stateKey ? await readState(folder, stateKey, type) : undefined;
  const exit = await sandbox.runScript({ ...script, workspace: folder, language: languages[type], state });
  if (stateKey && exit.cache !== undefined && exit.cache !== state?.cache) {
    await writeCache(folder, stateKey, type, exit.cache);
  }
  return exit;
}

/** The code of a manifest's tasks, as far as it is known before a run. */
export function scriptsOf({ tasks }: Manifest): Pick<Script, 'language' | 'code'>[] {
  return tasks.flatMap((task) => {
    if (task.type === 'exec') return { language: languages.exec, code: task.command };
    const isCode = task.type === 'python' || task.type === 'js' || task.type === 'r';
    return isCode ? { language: languages[task.type], code: task.code ?? '' } : [];
  });
}
