import { messageOf } from '@/lib/errors';
import type { Fault, Path } from './problem';
import type { Manifest } from './schema';
import { resolveVanceUri, schemeOf, workspacePath } from './uri';

const schemes = { import: ['vance', 'http', 'https', 'git'], export: ['vance', 'git'] };

const fault = (path: Path, message: string): Fault => ({ path, message });

function* workspaceFaults(manifest: Manifest): Generator<Fault> {
  const { type, options, clear } = manifest.workspace;
  if (manifest.workspace.delete) {
    const lists = (['state', 'import', 'tasks', 'export'] as const).filter((key) => manifest[key].length > 0);
    const other = clear ? 'clear' : lists[0];
    if (other)
      yield fault(['workspace', 'delete'], `"delete" ends the run, so it cannot go with "${other}".`);
    return;
  }
  if (options.packages?.length && type !== 'python' && type !== 'node') {
    yield fault(['workspace', 'options', 'packages'], '"packages" needs a workspace of type python or node.');
  }
  if ((type === 'git') !== (options.repoUrl !== undefined)) {
    yield fault(['workspace', 'type'], 'A workspace of type git and "options.repoUrl" go together.');
  }
  const password = passwordFault(options.repoUrl ?? '');
  if (password) yield fault(['workspace', 'options', 'repoUrl'], password);
}

function passwordFault(url: string): string | undefined {
  if (!/^(git:)?\w+:\/\/[^/@]*:[^/@]*@/i.test(url)) return undefined;
  return 'A password in a URL is shown to every reader. Keep it in a secret, for "credentialAlias" or a task.';
}

function* stateFaults({ state }: Manifest): Generator<Fault> {
  for (const [index, entry] of state.entries()) {
    const writes = entry.init || entry.header !== undefined || entry.footer !== undefined;
    const path = ['state', index];
    if (entry.delete) {
      if (writes || entry.type)
        yield fault(path, '"delete" removes the state of all types, so it stands alone.');
    } else if (!entry.type) yield fault(path, 'A state entry needs a "type": exec, python, js or r.');
  }
}

function* taskFaults({ tasks }: Manifest): Generator<Fault> {
  for (const [index, task] of tasks.entries()) {
    const path = ['tasks', index];
    if (task.type === 'python' || task.type === 'js' || task.type === 'r') {
      if ((task.code === undefined) === (task.script === undefined)) {
        yield fault(path, `A ${task.type} task needs either "code" or "script".`);
      }
    }
    if (task.type === 'llm' && !task.output && task.outputs.length === 0) {
      yield fault(path, 'An llm task needs an "output" file for the answer.');
    }
    if (task.deadlineSeconds !== undefined && task.timeoutSeconds !== undefined) {
      yield fault([...path, 'timeoutSeconds'], 'Give either "deadlineSeconds" or "timeoutSeconds".');
    }
  }
}

function uriFault(uri: string, local: string, allowed: string[]): string | undefined {
  const scheme = schemeOf(uri);
  if (!scheme || !allowed.includes(scheme)) {
    const hint = scheme ? '' : ` For a document, write vance:${uri}.`;
    return `"${uri}" must start with one of: ${allowed.map((name) => `${name}:`).join(' ')}.${hint}`;
  }
  if (scheme === 'git')
    return /^git:[^\s-]/i.test(uri) ? undefined : 'Write git: and then the URL of a repository.';
  if (!workspacePath(local) || local.endsWith('/')) return `"${local}" is a folder. Name a file.`;
  if (scheme !== 'vance') return URL.canParse(uri) ? undefined : `"${uri}" is not a valid URL.`;
  try {
    // Only the run knows its folder. One this deep lets every `..` through.
    resolveVanceUri(uri, 'folder/'.repeat(uri.split('..').length));
  } catch (error) {
    return messageOf(error);
  }
}

function* transferFaults(manifest: Manifest): Generator<Fault> {
  for (const [list, far, near] of [
    ['import', 'from', 'to'],
    ['export', 'to', 'from'],
  ] as const) {
    for (const [index, entry] of manifest[list].entries()) {
      const message = passwordFault(entry[far]) ?? uriFault(entry[far], entry[near], schemes[list]);
      if (message) yield fault([list, index, far], message);
      if (!entry.credentialAlias) continue;
      const path = [list, index, 'credentialAlias'];
      if (schemeOf(entry[far]) !== 'git') yield fault(path, '"credentialAlias" is only for git: URIs.');
      if (manifest.workspace.target !== 'WORK') {
        yield fault(
          path,
          '"credentialAlias" needs the WORK target. A remote machine uses its own git credentials.',
        );
      }
    }
  }
}

function* remoteFaults({ workspace, state, tasks }: Manifest): Generator<Fault> {
  if (workspace.target === 'WORK') return;
  const refuse = (path: Path, what: string): Fault =>
    fault(path, `${what} needs the WORK target. ${workspace.target} runs exec tasks, imports and exports.`);
  if (workspace.delete) yield refuse(['workspace', 'delete'], '"delete"');
  if (workspace.clear) yield refuse(['workspace', 'clear'], '"clear"');
  if (workspace.type && workspace.type !== 'temp')
    yield refuse(['workspace', 'type'], `A ${workspace.type} workspace`);
  if (state.length > 0) yield refuse(['state'], '"state"');
  for (const [index, { type }] of tasks.entries()) {
    if (type !== 'exec') yield refuse(['tasks', index, 'type'], `A task of type ${type}`);
  }
}

/** The first thing wrong with a manifest whose fields are each valid on their own. */
export function findFault(manifest: Manifest): Fault | undefined {
  for (const rule of [workspaceFaults, remoteFaults, stateFaults, transferFaults, taskFaults]) {
    for (const found of rule(manifest)) return found;
  }
}
