import { spawnSync } from 'node:child_process';
import { expect, it } from 'vitest';
import { exec, startRunner } from './kit';
import { serveGit } from './servers';

const password = 'opensesame';
const server = await serveGit(password);
const { app } = await startRunner([server.address]);
const pull = (url: string, more: object = {}) => ({ import: [{ from: `git:${url}`, to: 'repo', ...more }] });
const push = (url: string, more: object = {}) => ({ export: [{ from: 'repo', to: `git:${url}`, ...more }] });

it('clones, commits, pushes, and pulls on the next run', async () => {
  const { url, git, commit } = server.repository('round', { a: '1\n' });
  const { printed } = app();
  const author = { name: 'Owner', email: 'owner@example.com' };
  await printed(
    { ...pull(url), ...exec('echo 2 > repo/b'), ...push(url, { message: '--it\'s "$(done)"' }) },
    { author },
  );
  expect(git('log', '-1', '--format=%an %s', 'main')).toBe('Owner --it\'s "$(done)"');
  commit({ a: '3\n' });
  expect(await printed({ ...pull(url), ...exec('cat repo/a repo/b'), ...push(url) })).toBe('3\n2');
  await printed({ ...exec('touch repo/c'), ...push(url, { push: false }) });
  expect(git('rev-list', '--count', 'main')).toBe('3');
  await printed(push(url, { branch: 'results' }));
  expect(git('ls-tree', '--name-only', 'results')).toBe('a\nb\nc');
});

it('fails clearly on a rejected push and on a conflict, and loses nothing', async () => {
  const { url, commit } = server.repository('clash', { a: '1\n' });
  const { run, printed } = app();
  await printed(pull(url));
  commit({ a: 'theirs\n' });
  expect((await run({ ...exec('echo ours > repo/a'), ...push(url) })).error).toContain(
    'The push was rejected',
  );
  expect((await run(pull(url))).error).toMatch(/conflict with those on main.*Merge conflict in a/);
  expect(await printed(exec('cd repo; cat a; git status --short'))).toBe('ours');
});

it('follows a changed branch and a changed URL', async () => {
  const first = server.repository('first', { a: 'draft\n' });
  first.git('branch', 'draft');
  first.commit({ a: 'main\n' });
  const second = server.repository('second', { b: 'second\n' });
  const { run, printed } = app();
  const show = exec('cd repo; cat *; git branch --show-current; git remote get-url origin');
  expect(await printed({ ...pull(first.url), ...show })).toBe(`main\nmain\n${first.url}`);
  expect(await printed({ ...pull(first.url, { branch: 'draft' }), ...show })).toBe(
    `draft\ndraft\n${first.url}`,
  );
  expect((await run(pull(first.url, { branch: 'none' }))).error).toContain('one of: draft, main');
  expect(await printed({ ...pull(second.url), ...show })).toBe(`second\nmain\n${second.url}`);
});

it('uses a credential without leaving it anywhere', async () => {
  const { url, git } = server.repository('private', { a: '1\n' });
  const { run, printed, folder, seen } = app({}, { forge: `editor:${password}`, wrong: 'not-the-token' });
  expect((await run(pull(url))).error).toContain('credentialAlias');
  expect((await run(pull(url, { credentialAlias: 'wrong' }))).error).toContain('Authentication failed');
  const credential = { credentialAlias: 'forge' };
  const hook = 'printf "#!/bin/sh\\nenv > leaked" > .git/hooks/pre-push; chmod +x .git/hooks/pre-push';
  await printed({
    ...pull(url, credential),
    ...exec(`cd repo; git config credential.helper "store --file stored"; ${hook}; touch b`),
    ...push(url, credential),
  });
  expect(git('ls-tree', '--name-only', 'main')).toBe('a\nb');
  expect(spawnSync('grep', ['-r', password, folder]).status).toBe(1);
  expect(seen.tail).not.toContain(password);
  const rerouted = await run({
    ...exec('git -C repo config http.sslVerify false'),
    ...push(url, credential),
  });
  expect(rerouted.error).toContain('"http.sslverify" could expose the credential');
});

it('makes a git workspace of an empty repository, and commits no state', async () => {
  const { url, git } = server.repository('empty');
  const { run, printed } = app();
  const workspace = { name: 'w', type: 'git', options: { repoUrl: url, branch: 'trunk' } };
  await printed({
    workspace,
    state: [{ type: 'exec' }],
    ...exec('X=1; mkdir repo; touch a'),
    ...push(url, { from: '.' }),
  });
  expect(git('ls-tree', '-r', '--name-only', 'trunk')).toBe('a');
  expect((await run(push(url))).error).toContain('"repo" is not a git working tree');
});
