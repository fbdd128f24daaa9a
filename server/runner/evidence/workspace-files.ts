import { readFile } from 'node:fs/promises';
import { dirname } from 'node:path/posix';
import { Refusal } from '@/lib/errors';
import { commitId } from '@/lib/ledger/fields';
import { limits } from '@/lib/limits';
import { packagePath } from '@/server/package-root';
import { listFiles, makeFolder, openFile, removeFile, writeWorkspaceFile } from '@/server/sandbox/files';
import type { Sandbox } from '@/server/sandbox/types';
import type { Files } from './files';

/** A workspace is untrusted: its files are reached through the sandbox's guards, and programs run inside the sandbox. */
export function workspaceFiles(sandbox: Pick<Sandbox, 'runCommand'>, workspace: string): Files {
  async function run(argv: string[]): Promise<{ ok: boolean; printed: string }> {
    const chunks: Buffer[] = [];
    const { status, error } = await sandbox.runCommand({
      argv,
      workspace,
      deadlineSeconds: limits.defaultDeadlineSeconds,
      // Recovery follows a Stop, so the run's own signal must not end it.
      signal: new AbortController().signal,
      onOutput: (bytes) => chunks.push(Buffer.from(bytes)),
    });
    const printed = Buffer.concat(chunks).toString();
    const silentNo = status === 'failure' && argv[0] === 'git' && printed === '';
    if (status === 'success' || silentNo) return { ok: !silentNo, printed };
    throw new Refusal(
      'conflict',
      `The workspace's files cannot be examined or restored: ${printed.trim() || error}`,
    );
  }

  return {
    async list(folder) {
      const entries = await listFiles(workspace, folder);
      return entries.map(({ name, type }) => ({ name, kind: type === 'link' ? 'symlink' : type }));
    },
    async read(path, use) {
      const file = await openFile(workspace, path);
      try {
        return await use(file.createReadStream({ autoClose: false }));
      } finally {
        await file.close();
      }
    },
    async describe(roots, excluded) {
      const script = await readFile(packagePath('server/runner/evidence/describe-tree.cjs'), 'utf8');
      const asked = JSON.stringify({ roots, excluded, most: limits.snapshotFiles });
      // Loading the operator's certificates would take longer than all the rest.
      const node = ['env', '-u', 'NODE_EXTRA_CA_CERTS', 'node', '--input-type=commonjs'];
      return JSON.parse((await run([...node, '--eval', script, asked])).printed);
    },
    async write(path, content, mode) {
      await writeWorkspaceFile(workspace, path, content);
      const file = await openFile(workspace, path);
      await file.chmod(mode).finally(() => file.close());
    },
    async writeLink(path, target) {
      await makeFolder(workspace, dirname(path));
      await run(['ln', '-s', '-n', '-f', '--', target, `./${path}`]);
    },
    makeFolder: (path) => makeFolder(workspace, path),
    remove: (path) => removeFile(workspace, path),
    async head(folder) {
      const git = ['git', '-C', `./${folder}`, '--git-dir=.git', '--no-replace-objects'];
      const { ok, printed } = await run([...git, 'rev-parse', '--verify', '--quiet', 'HEAD']);
      return ok ? commitId.parse(printed.trim().split('\n').at(-1)) : null;
    },
  };
}
