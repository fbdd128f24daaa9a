import { checkOut } from '../git/check-out';
import { commitAndPush } from '../git/commit';
import type { Transport } from './types';

/** `git:https://…` holds a URL, and `git://…` is one. */
const urlOf = (uri: string): string => uri.replace(/^git:(?!\/\/)/i, '');

export const gitTransport: Transport = {
  import: (entry, context) => checkOut({ ...entry, folder: entry.to, url: urlOf(entry.from) }, context),
  export: (entry, context) => commitAndPush({ ...entry, folder: entry.from, url: urlOf(entry.to) }, context),
};
