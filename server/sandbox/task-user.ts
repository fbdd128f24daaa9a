/** Process limits do not bind root, so a root server runs its tasks as `nobody`. Otherwise they run as the server's user. */
export const taskUser = process.getuid?.() === 0 ? { uid: 65_534, gid: 65_534 } : null;
