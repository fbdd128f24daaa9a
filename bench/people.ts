import { issueToken } from '@/server/access/tokens';
import { openDatabase } from '@/server/db';
import { type Client, clientFor } from '@/tests/client';
import type { ServerProcess } from '@/tests/server-process';

/** Many editors of one project. They are written straight to the database, as hashing passwords would take a while. */
export async function addEditors(server: ServerProcess, projectId: string, count: number): Promise<Client[]> {
  const db = await openDatabase({ dataDir: server.dataDir, databaseUrl: server.env.DATABASE_URL });
  const clients: Client[] = [];
  for (let index = 0; index < count; index++) {
    const id = `editor${index}`;
    const shares = { create: { projectId, appId: '', role: 'editor' } };
    await db.user.create({ data: { id, name: `Editor ${index}`, email: `${id}@example.com`, shares } });
    clients.push(
      clientFor(server.url, projectId, { authorization: `Bearer ${await issueToken(db, id, 'bench')}` }),
    );
  }
  await db.$disconnect();
  return clients;
}
