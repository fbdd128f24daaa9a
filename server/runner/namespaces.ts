import type { Sandbox } from '@/server/sandbox/types';
import { createMask } from './mask';
import type { Namespaces, RunRequest } from './types';

const SECRET_START = 6;

/** A variable can hold a secret long after the block that was given it, so a namespace remembers what to mask. */
export function createNamespaces(sandbox: Sandbox, folderOf: (scope: string, workspace: string) => string) {
  const secrets = new Map<string, Set<string>>();

  function open(scope: string, workspace: string, name: string) {
    const folder = folderOf(scope, workspace);
    const key = `${folder}\0${name}`;
    const hide = (text: string): string => createMask([...(secrets.get(key) ?? [])]).text(text);
    return { key, hide, namespace: sandbox.namespace(folder, name) };
  }

  const questions: Namespaces = {
    namespaceStatus: async (...where) => {
      const { namespace, hide } = open(...where);
      const status = namespace.status();
      return status.state === 'dropped' ? { ...status, reason: hide(status.reason) } : status;
    },
    async variables(...where) {
      const { namespace, key } = open(...where);
      const variables = await namespace.variables();
      const held = [...(secrets.get(key) ?? [])];
      // A summary is cut short, and the start of a secret would pass the mask.
      const mask = createMask(held);
      const starts = held.map((secret) => secret.trim().slice(0, SECRET_START)).filter(Boolean);
      return variables.map((variable) => {
        const summary = mask.text(variable.summary);
        return { ...variable, summary: starts.some((start) => summary.includes(start)) ? '***' : summary };
      });
    },
    restart: async (...where) => open(...where).namespace.restart(),
    async complete(scope, workspace, name, code, offset) {
      const { namespace, hide, key } = open(scope, workspace, name);
      const completions = await namespace.complete(code, offset);
      return secrets.has(key) ? completions.filter(({ label }) => hide(label) === label) : completions;
    },
    async help(scope, workspace, name, code, offset) {
      const { namespace, hide } = open(scope, workspace, name);
      const help = await namespace.help(code, offset);
      return help && { signature: hide(help.signature), documentation: hide(help.documentation) };
    },
  };

  /** In the run's turn: empties its namespace if it asks for that, and gives all that the run must mask. */
  async function enter({ scope, manifest, namespace: wanted }: RunRequest, own: string[]): Promise<string[]> {
    if (!wanted) return own;
    const { namespace, key } = open(scope, manifest.workspace.name, wanted.name);
    if (wanted.fresh) await namespace.restart();
    const earlier = ['idle', 'busy'].includes(namespace.status().state) ? (secrets.get(key) ?? []) : [];
    const all = new Set([...earlier, ...own]);
    if (all.size > 0) secrets.set(key, all);
    else secrets.delete(key);
    return [...all];
  }

  return { questions, enter };
}
