import { readdir, readFile } from 'node:fs/promises';
import { join, relative } from 'node:path';
import { APP_FILE } from '@/lib/documents/paths';
import { Refusal } from '@/lib/errors';
import { type Actor, signedIn } from '@/server/access/actor';
import { receive, textContent } from '@/server/documents/content';
import type { DocumentDeps } from '@/server/documents/deps';
import { packagePath } from '@/server/package-root';
import { readAppFile, withAppFields } from './app-file';
import { type AppFiles, insertApp, type NewApp } from './create';

const root = packagePath('templates');

const readTemplateFile = (name: string) => readFile(join(root, name, APP_FILE), 'utf8');

/** Every folder under templates/ is one. */
export async function listTemplates(
  actor: Actor,
): Promise<{ name: string; title: string; description: string }[]> {
  signedIn(actor);
  const folders = (await readdir(root, { withFileTypes: true })).filter((entry) => entry.isDirectory());
  return Promise.all(
    folders.map(async ({ name }) => {
      const { title = name, description = '' } = readAppFile(await readTemplateFile(name));
      return { name, title, description };
    }),
  );
}

export async function createFromTemplate(
  deps: DocumentDeps,
  actor: Actor,
  { template, description, ...app }: NewApp & { template: string; description?: string },
) {
  const names = (await listTemplates(actor)).map(({ name }) => name);
  if (!names.includes(template)) {
    throw new Refusal('bad_input', `There is no template "${template}". Choose one of: ${names.join(', ')}.`);
  }
  const files: AppFiles = new Map();
  for (const entry of await readdir(join(root, template), { recursive: true, withFileTypes: true })) {
    const file = join(entry.parentPath, entry.name);
    const path = relative(join(root, template), file);
    if (entry.isFile()) files.set(path, await receive(deps.blobs, path, await readFile(file)));
  }
  // The template's own description is about the template.
  files.set(
    APP_FILE,
    textContent(withAppFields(await readTemplateFile(template), { description: description ?? '' })),
  );
  return insertApp(deps, actor, app, files);
}
