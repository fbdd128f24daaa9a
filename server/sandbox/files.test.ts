import { execFileSync } from 'node:child_process';
import { chmod, mkdir, mkdtemp, readdir, readFile, stat, symlink, writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterEach, beforeEach, expect, test } from 'vitest';
import {
  createWorkspace,
  listFiles,
  openFile,
  readText,
  removeFile,
  removeWorkspace,
  writeWorkspaceFile,
} from './files';

let folder: string;
let workspace: string;
let outside: string;

beforeEach(async () => {
  folder = await mkdtemp(join(tmpdir(), 'files-test-'));
  [workspace, outside] = [join(folder, 'work'), join(folder, 'work-other')];
  await createWorkspace(workspace);
  await mkdir(outside);
  await writeFile(join(outside, 'private'), 'private');
  await symlink(outside, join(workspace, 'door'));
  await symlink(join(outside, 'private'), join(workspace, 'peek'));
});
afterEach(() => removeWorkspace(folder));

test('writes with parent folders, for the owner of the workspace, and lists', async () => {
  await writeWorkspaceFile(workspace, 'a/b/é.txt', 'text');
  expect(await readText(workspace, './a//b/é.txt', 10)).toBe('text');
  expect(await listFiles(workspace, 'a/b')).toMatchObject([{ name: 'é.txt', type: 'file', size: 4 }]);
  for (const path of ['a', 'a/b/é.txt'])
    expect((await stat(join(workspace, path))).uid).toBe((await stat(workspace)).uid);
});

test.each(['../work-other/private', '/etc/passwd', 'door/private', 'peek'])(
  'refuses to read %s',
  async (path) => {
    await expect(openFile(workspace, path)).rejects.toThrow(/outside the workspace|out of the workspace/);
  },
);

test('writes, lists and removes nothing through a link that leaves', async () => {
  await expect(writeWorkspaceFile(workspace, 'door/new/file', 'x')).rejects.toThrow('through a link');
  await expect(listFiles(workspace, 'door')).rejects.toThrow('through a link');
  await expect(removeFile(workspace, 'door/private')).rejects.toThrow('through a link');
  await writeWorkspaceFile(workspace, 'peek', 'replaced');
  await removeWorkspace(workspace);
  expect(await readdir(outside)).toEqual(['private']);
  expect(await readFile(join(outside, 'private'), 'utf8')).toBe('private');
});

test('follows a link that stays inside', async () => {
  await writeWorkspaceFile(workspace, 'runs/7/out', 'seven');
  await symlink('runs/7', join(workspace, 'latest'));
  expect(await readText(workspace, 'latest/out', 10)).toBe('seven');
});

test('names what is wrong with a FIFO, a folder and a missing file', async () => {
  execFileSync('mkfifo', [join(workspace, 'pipe')]);
  await expect(openFile(workspace, 'pipe')).rejects.toThrow('not a regular file');
  await expect(openFile(workspace, '.')).rejects.toThrow('is a folder');
  await expect(openFile(workspace, 'none')).rejects.toMatchObject({ code: 'not_found' });
});

test('a write that fails halfway leaves the old file and no draft', async () => {
  await writeWorkspaceFile(workspace, 'd/file', 'old');
  async function* broken() {
    yield Buffer.from('ne');
    throw new Error('cut off');
  }
  await expect(writeWorkspaceFile(workspace, 'd/file', broken())).rejects.toThrow('cut off');
  expect(await readText(workspace, 'd/file', 10)).toBe('old');
  expect(await readdir(join(workspace, 'd'))).toEqual(['file']);
});

test('removes folders that a task locked', async () => {
  await writeWorkspaceFile(workspace, 'd/e/file', 'x');
  await chmod(join(workspace, 'd/e'), 0);
  await removeFile(workspace, 'd');
  expect((await readdir(workspace)).sort()).toEqual(['door', 'peek']);
});
