import { dirname } from 'node:path/posix';
import { Refusal } from '@/lib/errors';
import { commitId } from '@/lib/ledger/fields';
import { limits } from '@/lib/limits';
import { listFiles, makeFolder, openFile, removeFile, writeWorkspaceFile } from '@/server/sandbox/files';
import type { Sandbox } from '@/server/sandbox/types';
import type { Files } from './files';

/** A workspace is untrusted: its files are reached through the sandbox's guards, and git runs inside the sandbox. */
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
    throw new Refusal('conflict', `${argv[0]} failed in the workspace: ${printed.trim() || error}`);
  }

  return {
    async list(folder) {
      const entries = await listFiles(workspace, folder);
      return entries.map(({ name, type }) => ({ name, kind: type === 'link' ? 'symlink' : type }));
    },
    async read(path, use) {
      const file = await openFile(workspace, path);
      try {
        const { mode, size } = await file.stat();
        const highWaterMark = Math.min(size + 1, 1024 * 1024);
        return await use(file.createReadStream({ autoClose: false, highWaterMark }), mode & 0o777);
      } finally {
        await file.close();
      }
    },
    readLink: async (path) => (await run(['readlink', '-n', `./${path}`])).printed,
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
