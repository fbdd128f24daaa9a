import { type GitContext, gitIn, type Repository } from './repository';

export interface Commit extends Repository {
  message?: string;
  push: boolean;
}

/** Commits everything that changed, if anything did, and pushes what the repository does not have yet. */
export async function commitAndPush(commit: Commit, context: GitContext): Promise<void> {
  const git = gitIn(commit, context);
  const unmerged = await git.ask('ls-files', '--unmerged');
  if (unmerged === null) {
    throw new Error(
      `"${commit.folder}" is not a git working tree. Import the repository to it, or use a workspace of type git.`,
    );
  }
  if (unmerged)
    throw new Error(
      `"${commit.folder}" is in the middle of a merge with conflicts. Finish or abort it first.`,
    );
  const branch = commit.branch ?? (await git.ask('branch', '--show-current'));
  if (!branch) throw new Error(`"${commit.folder}" is on no branch. Set "branch".`);

  await git.run('add', '--all');
  if ((await git.ask('diff', '--cached', '--quiet')) !== null) context.print('Nothing to commit.\n');
  else await git.run('commit', '--message', commit.message ?? 'Update from Damogran');
  if (!commit.push) return;

  const push = await git.attempt('push', '--', commit.url, `HEAD:refs/heads/${branch}`);
  if (push.ok) return;
  if (!push.printed.includes('[rejected]')) throw new Error(push.reason);
  throw new Error(
    `The push was rejected, because ${branch} has commits that the workspace lacks. The commit is kept in the ` +
      'workspace: import that branch to merge them, then export again.',
  );
}
