import { type Git, type GitContext, gitIn, type Repository } from './repository';

/** Branches of another repository must not be merged into this one's, and may hold unpushed work. */
async function setBranchesAside(git: Git, context: GitContext): Promise<void> {
  const listed = await git.ask('for-each-ref', '--format=%(refname:lstrip=2)', 'refs/heads');
  const prefix = `previous/${Date.now()}`;
  for (const name of listed?.split('\n') ?? []) {
    if (!name || name.startsWith('previous/')) continue;
    await git.run('branch', '--move', '--', name, `${prefix}/${name}`);
    context.print(`The URL has changed. The old branch ${name} is kept as ${prefix}/${name}.\n`);
  }
}

async function pull(git: Git, branch: string): Promise<void> {
  const remote = `refs/remotes/origin/${branch}`;
  if ((await git.ask('rev-parse', '--verify', `refs/heads/${branch}`)) === null) {
    await git.run('switch', '--quiet', '--create', branch, '--track', remote);
    return;
  }
  await git.run('switch', '--quiet', '--', branch);
  const merge = await git.attempt('merge', '--no-edit', remote);
  if (merge.ok) return;
  await git.ask('merge', '--abort');
  throw new Error(
    `Changes in the workspace conflict with those on ${branch}, so nothing was pulled. Settle them in an exec ` +
      `task, or start over with "clear: true". Git says: ${merge.reason}`,
  );
}

/** Clones, or pulls into an earlier clone. The folder ends up on the named URL and branch, with local work kept. */
export async function checkOut(repository: Repository, context: GitContext): Promise<void> {
  const { url } = repository;
  const git = gitIn(repository, context);
  const oldUrl = await git.ask('config', '--local', 'remote.origin.url');
  if (oldUrl === null) await git.init();
  await git.run('fetch', '--progress', '--prune', '--', url, '+refs/heads/*:refs/remotes/origin/*');
  if (oldUrl !== url) {
    await setBranchesAside(git, context);
    await git.run('remote', oldUrl === null ? 'add' : 'set-url', '--', 'origin', url);
  }

  const listed = await git.ask('for-each-ref', '--format=%(refname:lstrip=3)', 'refs/remotes/origin');
  const branches = listed?.split('\n').filter(Boolean) ?? [];
  if (branches.length === 0) {
    // An empty repository: the first export creates the branch.
    const isUnborn = (await git.ask('rev-parse', '--verify', 'HEAD')) === null;
    if (isUnborn && repository.branch)
      await git.run('symbolic-ref', 'HEAD', `refs/heads/${repository.branch}`);
    return;
  }
  const branch =
    repository.branch ??
    /^ref: refs\/heads\/(\S+)/m.exec(await git.run('ls-remote', '--symref', '--', url, 'HEAD'))?.[1];
  if (branch && branches.includes(branch)) return pull(git, branch);
  const lacking = branch ? `no branch "${branch}"` : 'no default branch';
  throw new Error(
    `The repository has ${lacking}. Set "branch" to one of: ${branches.slice(0, 20).join(', ')}.`,
  );
}
