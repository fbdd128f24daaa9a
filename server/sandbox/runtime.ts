import { once } from 'node:events';
import { lstat, mkdtemp, readdir, realpath } from 'node:fs/promises';
import { connect } from 'node:net';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { codeOf, removeTree } from './folders';

const PREFIX = 'damogran-boxes-';

export function boxesSocket(runtime: string): string {
  return join(runtime, 'boxes.sock');
}

/** A server that was killed leaves its folder behind, with a socket that nobody answers. */
async function removeIfAbandoned(runtime: string): Promise<void> {
  const stats = await lstat(runtime);
  if (!stats.isDirectory() || stats.uid !== process.getuid?.()) return;
  const socket = connect(boxesSocket(runtime));
  try {
    await once(socket, 'connect');
  } catch (error) {
    if (codeOf(error) === 'ECONNREFUSED') await removeTree(runtime);
  } finally {
    socket.destroy();
  }
}

/** A private folder for the boxes' temporary files and sockets. */
export async function createRuntime(): Promise<string> {
  const parent = await realpath(tmpdir());
  void readdir(parent).then(
    (names) =>
      Promise.allSettled(
        names.filter((name) => name.startsWith(PREFIX)).map((name) => removeIfAbandoned(join(parent, name))),
      ),
    () => {},
  );
  return mkdtemp(join(parent, PREFIX));
}
