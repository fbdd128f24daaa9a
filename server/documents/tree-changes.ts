import type { Actor } from '@/server/access/actor';
import { newId } from '@/server/db/ids';
import { createWaitingRoom } from '@/server/waiting-room';
import type { DocumentDeps } from './deps';

export type TreeChanges = (
  actor: Actor,
  projectId: string,
  cursor: string | null,
  signal?: AbortSignal,
) => Promise<string>;

/** A held poll whose cursor moves on when a project's documents, or the asker's roles in it, have changed. */
export function createTreeChanges({ events, policy }: DocumentDeps): TreeChanges {
  const boot = newId();
  const versions = new Map<string, number>();
  const room = createWaitingRoom();
  events.on('tree', (projectId) => {
    versions.set(projectId, (versions.get(projectId) ?? 0) + 1);
    room.wake(projectId);
  });
  events.on('access', room.wakeAll);

  async function cursorFor(actor: Actor, projectId: string): Promise<string> {
    await policy.readableFolders(actor, projectId);
    const grants = (await policy.grants(actor)).filter((grant) => grant.projectId === projectId);
    return [
      boot,
      versions.get(projectId) ?? 0,
      ...grants.map(({ app, role }) => `${app?.id ?? ''}:${role}`),
    ].join(' ');
  }

  return async (actor, projectId, cursor, signal) => {
    const look = async () => ({ cursor: await cursorFor(actor, projectId) });
    return (await room.hold(projectId, cursor, signal, look)).cursor;
  };
}
