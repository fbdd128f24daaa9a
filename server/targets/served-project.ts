import { Refusal } from '@/lib/errors';
import type { ProjectEntry } from '@/server/access/projects';

/** A daemon is sent the documents and secrets of a project's runs, so only an owner may connect one. */
export function projectToServe(projects: ProjectEntry[], wanted: string | undefined): ProjectEntry {
  const owned = projects.filter(({ role }) => role === 'owner');
  const byId = owned.find(({ id }) => id === wanted);
  const [first, second] = byId ? [byId] : owned.filter(({ name }) => wanted === undefined || name === wanted);
  if (!first) {
    const which = wanted === undefined ? 'none' : `none called "${wanted}"`;
    throw new Refusal('forbidden', `Only a project's owner may connect a daemon, and you own ${which}.`);
  }
  if (second && wanted !== undefined)
    throw new Refusal(
      'bad_input',
      `Several of your projects are named "${wanted}". Use the id from its address.`,
    );
  return first;
}
