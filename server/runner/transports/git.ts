import type { Transport } from './types';

/** `git:https://…` holds a URL, and `git://…` is one. */
const urlOf = (uri: string): string => uri.replace(/^git:(?!\/\/)/i, '');

export const gitTransport: Transport = {
  import: (entry, { backend }) =>
    backend.git.checkOut({ ...entry, folder: entry.to, url: urlOf(entry.from) }),
  export: (entry, { backend }) =>
    backend.git.commitAndPush({ ...entry, folder: entry.from, url: urlOf(entry.to) }),
};
