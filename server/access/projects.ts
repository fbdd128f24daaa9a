import type { Role } from '@/lib/documents/types';
import { Refusal } from '@/lib/errors';
import type { Database } from '@/server/db';
import type { Events } from '@/server/events';
import { type Actor, signedIn } from './actor';
import type { Policy } from './policy';
import { insertProject } from './users';

export interface ProjectEntry {
  id: string;
  /** Null, like the role, for somebody who was given only apps of it. */
  name: string | null;
  role: Role | null;
}

export type Projects = ReturnType<typeof createProjects>;

export function createProjects({ db, events, policy }: { db: Database; events: Events; policy: Policy }) {
  return {
    async list(actor: Actor): Promise<ProjectEntry[]> {
      const ids = (await policy.grants(actor)).map((grant) => grant.projectId);
      const projects = await db.project.findMany({
        where: { id: { in: ids } },
        orderBy: { createdAt: 'asc' },
      });
      return Promise.all(
        projects.map(async ({ id, name }) => {
          const grant = await policy.grantOver(actor, { projectId: id });
          return { id, name: grant && name, role: grant?.role ?? null };
        }),
      );
    },

    async create(actor: Actor, name: string): Promise<string> {
      const person = signedIn(actor);
      if (person.guest)
        throw new Refusal('forbidden', 'An account made by invitation cannot create projects.');
      const id = await insertProject(db, person.id, name);
      events.emit('access');
      return id;
    },

    async rename(actor: Actor, projectId: string, name: string): Promise<void> {
      await policy.requireOver(actor, 'manage', { projectId });
      await db.project.update({ where: { id: projectId }, data: { name } });
      events.emit('tree', projectId);
    },
  };
}
