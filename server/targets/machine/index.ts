import { realpath } from 'node:fs/promises';
import { join, relative, sep } from 'node:path';
import { Refusal } from '@/lib/errors';
import { limits } from '@/lib/limits';
import { checkOut } from '@/server/runner/git/check-out';
import { commitAndPush } from '@/server/runner/git/commit';
import type { GitContext, Repository } from '@/server/runner/git/repository';
import { transferBufferBytes } from '@/server/runner/streams';
import type { Asker, Machine } from '@/server/runner/targets/remote';
import { makeFolder, openFile, writeWorkspaceFile } from '@/server/sandbox/files';
import { partsOf } from '@/server/sandbox/folders';
import { findProgram, installCommand } from '@/server/sandbox/programs';
import type { Approve } from './approval';
import { runProgram } from './run-program';

/** A repository's settings can name programs, which the owner's git would run unasked, and can hold credentials. */
async function refuseGitFolder(dir: string, path: string): Promise<void> {
  let place = dir;
  for (const part of partsOf(path)) {
    const named = join(place, part);
    place = await realpath(named).catch(() => named);
    if ([part, ...relative(dir, place).split(sep)].some((name) => name.toLowerCase() === '.git'))
      throw new Refusal('forbidden', `"${path}" is in a .git folder, which transfers may not touch.`);
  }
}

/** The folder `dir`, a real path, as a target. It trusts the server with nothing that the owner has not allowed. */
export function createMachine(dir: string, approve: Approve): Machine {
  async function gitFor(verb: string, { url, folder }: Repository, asker: Asker): Promise<GitContext> {
    if (!findProgram('git'))
      throw new Error(`git is not installed on the machine. Install it with: ${installCommand('git')}`);
    await refuseGitFolder(dir, folder);
    await approve({ command: `git ${verb} ${url}`, variables: [], folder: join(dir, folder) }, asker);
    // This refuses a folder that leads out through a link.
    await makeFolder(dir, folder);
    const { author, signal, onOutput } = asker;
    return {
      author,
      signal,
      print: (output) => onOutput(Buffer.from(output)),
      runGit: (args, job) => runProgram(['git', ...args], dir, job),
    };
  }

  return {
    async read(path) {
      await refuseGitFolder(dir, path);
      return (await openFile(dir, path)).createReadStream({ highWaterMark: transferBufferBytes });
    },
    async write(path, content) {
      await refuseGitFolder(dir, path);
      await writeWorkspaceFile(dir, path, content);
    },
    async exec(given, job) {
      if (Buffer.byteLength(given) > limits.remoteCommandBytes) {
        const most = `${limits.remoteCommandBytes / 1024} KB`;
        throw new Refusal(
          'too_large',
          `A remote command may have ${most}. Import a longer script as a file.`,
        );
      }
      const command = given.replaceAll('\r\n', '\n');
      await approve({ command, variables: Object.keys({ ...job.env, ...job.secrets }), folder: dir }, job);
      return runProgram(['bash', '--norc', '-c', '--', command], dir, job);
    },
    checkOut: async (repository, asker) => checkOut(repository, await gitFor('import', repository, asker)),
    commitAndPush: async (commit, asker) => commitAndPush(commit, await gitFor('export', commit, asker)),
  };
}
