// The one step that has to work before any dependency is there, which is why it is not TypeScript.
import { spawnSync } from 'node:child_process';
import { createHash } from 'node:crypto';
import { existsSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';

const root = join(import.meta.dirname, '..');
const stamp = join(root, 'node_modules', '.installed-lock');
const lockHash = () =>
  createHash('sha256')
    .update(readFileSync(join(root, 'package-lock.json')))
    .digest('hex');

if (!existsSync(stamp) || readFileSync(stamp, 'utf8') !== lockHash()) {
  console.log('Installing dependencies…');
  // No dependency needs its install script, and Prisma's would download an engine that we do not use.
  const { status } = spawnSync(
    'npm',
    ['install', '--include=dev', '--ignore-scripts', '--no-save', '--loglevel=error'],
    {
      cwd: root,
      stdio: 'inherit',
    },
  );
  if (status !== 0) process.exit(1);
  writeFileSync(stamp, lockHash());
}
