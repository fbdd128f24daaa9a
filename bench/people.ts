import { issueToken } from '@/server/access/tokens';
import { type Client, clientFor } from '@/tests/client';
import type { ServerProcess } from '@/tests/server-process';
import { seed } from './seed';

export function addEditors(server: ServerProcess, projectId: string, count: number): Promise<Client[]> {
  return seed(server, async (db) => {
    const clients: Client[] = [];
    for (let index = 0; index < count; index++) {
      const id = `editor${index}`;
      const shares = { create: { projectId, appId: '', role: 'editor' } };
      await db.user.create({ data: { id, name: `Editor ${index}`, email: `${id}@example.com`, shares } });
      clients.push(
        clientFor(server.url, projectId, { authorization: `Bearer ${await issueToken(db, id, 'bench')}` }),
      );
    }
    return clients;
  });
}
