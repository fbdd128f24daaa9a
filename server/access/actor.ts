import { Refusal } from '@/lib/errors';

export interface Person {
  id: string;
  name: string;
  email: string;
  admin: boolean;
  guest: boolean;
}

export const personFields = { id: true, name: true, email: true, admin: true, guest: true } as const;

/** Who is asking: a person, the holder of public links, both or neither. */
export interface Actor {
  person: Person | null;
  publicLinkIds: string[];
  /** Set when it is not the person who acts, but code that they started. */
  inRun?: true;
}

export function actorFor(person: Person): Actor {
  return { person, publicLinkIds: [] };
}

export function signedIn(actor: Actor): Person {
  if (!actor.person) throw new Refusal('unauthenticated', 'Sign in first, or send a valid API token.');
  return actor.person;
}

export function requireAdmin(actor: Actor): Person {
  const person = signedIn(actor);
  if (!person.admin) throw new Refusal('forbidden', 'Only an admin may do this.');
  return person;
}
