// Runs inside the sandbox, where a link can lead to nothing that a task could not read anyway. Guarding each file
// from the server instead costs over ten times the hashing. Prints the `Item`s of ./files.ts.
const { createHash } = require('node:crypto');
const fs = require('node:fs');

/** @type {{ roots: string[], excluded: string[], most: number }} */
const { roots, excluded, most } = JSON.parse(process.argv[1] ?? '');
const skipped = new Set(excluded);
const buffer = Buffer.allocUnsafe(1024 * 1024);

/** @type {(path: string, type: import('node:fs').Dirent | import('node:fs').Stats) => import('./files').Item} */
function describe(path, type) {
  if (type.isSymbolicLink()) return { path, kind: 'symlink', target: fs.readlinkSync(path) };
  if (!type.isFile()) return { path, kind: type.isDirectory() ? 'folder' : 'other' };
  const file = fs.openSync(path, fs.constants.O_RDONLY | fs.constants.O_NOFOLLOW | fs.constants.O_NONBLOCK);
  const digest = createHash('sha256');
  for (let read = fs.readSync(file, buffer); read > 0; read = fs.readSync(file, buffer)) {
    digest.update(buffer.subarray(0, read));
  }
  const mode = fs.fstatSync(file).mode & 0o777;
  fs.closeSync(file);
  return { path, kind: 'file', sha256: digest.digest('hex'), mode };
}

try {
  const items = roots.map((path) => describe(path, fs.lstatSync(path)));
  for (const folder of items) {
    if (folder.kind !== 'folder') continue;
    for (const type of fs.readdirSync(folder.path, { withFileTypes: true })) {
      const path = folder.path === '.' ? type.name : `${folder.path}/${type.name}`;
      if (type.name !== '.git' && !skipped.has(path) && items.length <= most)
        items.push(describe(path, type));
    }
  }
  process.stdout.write(JSON.stringify(items));
} catch (error) {
  console.error(String(error));
  process.exitCode = 1;
}
