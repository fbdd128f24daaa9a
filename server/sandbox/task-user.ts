/** Process limits do not bind root, so a root server runs its tasks as `nobody`. Otherwise they run as the server's user. */
export let taskUser = process.getuid?.() === 0 ? { uid: 65_534, gid: 65_534 } : null;

/** For a process whose commands run as itself, so that the files that it writes stay its own. */
export function keepOwnUser(): void {
  taskUser = null;
}
