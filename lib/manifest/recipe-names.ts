import { folderOf, joinPath, nameOf } from '@/lib/documents/paths';
import { ISOLATED_WORKER } from '@/lib/ledger/dispatch';
import { cleanPath } from '@/lib/ledger/paths';
import type { Manifest } from './schema';

export const isRecipeName = (name: string): boolean => /^[\p{L}\p{N}_][\p{L}\p{N}_. -]{0,99}$/u.test(name);

export const recipePath = (folder: string, name: string): string => joinPath(folder, `_recipes/${name}.yaml`);

/** The document behind `app/name`. Null for any other name. */
export function borrowedRecipePath(name: string): string | null {
  const app = folderOf(name);
  const isBorrowed =
    app && name !== ISOLATED_WORKER && cleanPath(name) === name && isRecipeName(nameOf(name));
  return isBorrowed ? recipePath(app, nameOf(name)) : null;
}

/** The documents of the recipes that a manifest names as `app/name`. */
export function borrowedRecipesOf({ session, tasks }: Manifest): string[] {
  const names = [session?.recipe, ...tasks.map((task) => ('recipe' in task ? task.recipe : undefined))];
  return names.flatMap((name) => borrowedRecipePath(name ?? '') ?? []);
}
