import { folderOf, isWithin } from '@/lib/documents/paths';
import { atLeast, type Role } from '@/lib/documents/types';
import { Refusal } from '@/lib/errors';
import type { Database } from '@/server/db';
import type { Events } from '@/server/events';
import type { Confinement } from '@/server/sandbox/types';
import { type Actor, signedIn } from './actor';
import { memoUntilAccessChanges } from './memo';

/** A document or a folder. */
export interface Place {
  projectId: string;
  path: string;
}

/** What can be shared: a project, or the app in one of its folders. */
export interface Area {
  projectId: string;
  app?: string | null;
}

export interface App {
  id: string;
  folder: string;
}

export interface Grant {
  projectId: string;
  /** Null for the whole project. */
  app: App | null;
  role: Role;
  /** Why the role is lower than the one that was given, when it is. */
  note?: string;
}

const neededFor = { read: 'viewer', run: 'runner', write: 'editor', manage: 'owner' } as const;
export type Action = keyof typeof neededFor;

const PERSONAL_NOTE = 'This server has no sandbox, so only its first account may edit and run.';

function strongest(grants: Grant[]): Grant | null {
  return grants.reduce<Grant | null>(
    (best, grant) => (best && atLeast(best.role, grant.role) ? best : grant),
    null,
  );
}

function enforce(actor: Actor, action: Action, grant: Grant | null): Grant {
  if (grant && atLeast(grant.role, neededFor[action])) return grant;
  signedIn(actor);
  // Whether the thing exists is itself not for strangers to know.
  if (!grant) throw new Refusal('not_found', 'This does not exist, or it is not shared with you.');
  throw new Refusal(
    'forbidden',
    grant.note ?? `This needs the ${neededFor[action]} role, and yours is ${grant.role}.`,
  );
}

export type Policy = ReturnType<typeof createPolicy>;

/** The one answer to "may this person do this here?". */
export function createPolicy({
  db,
  events,
  confinement,
}: {
  db: Database;
  events: Events;
  confinement: Confinement;
}) {
  const rememberApps = memoUntilAccessChanges<App[]>(events);
  const rememberGrants = memoUntilAccessChanges<Grant[]>(events);

  /** Innermost first. */
  function appsOf(projectId: string): Promise<App[]> {
    return rememberApps(projectId, async () => {
      const files = await db.document.findMany({
        where: { projectId, kind: 'app', trashId: '' },
        select: { id: true, path: true },
      });
      return files
        .map(({ id, path }) => ({ id, folder: folderOf(path) }))
        .sort((a, b) => b.folder.length - a.folder.length);
    });
  }

  async function isCapped(userId: string): Promise<boolean> {
    if (confinement.mode !== 'unavailable') return false;
    const first = await db.user.findFirst({
      orderBy: [{ createdAt: 'asc' }, { id: 'asc' }],
      select: { id: true },
    });
    return first?.id !== userId;
  }

  async function loadGrants({ person, publicLinkIds }: Actor): Promise<Grant[]> {
    const shares = person ? await db.share.findMany({ where: { userId: person.id } }) : [];
    const links = publicLinkIds.length
      ? await db.publicLink.findMany({ where: { id: { in: publicLinkIds } } })
      : [];
    const capped = person !== null && (await isCapped(person.id));
    const grants: Grant[] = [];
    for (const { projectId, appId, role } of [
      ...shares,
      ...links.map((link) => ({ ...link, role: 'viewer' })),
    ]) {
      const app = appId ? (await appsOf(projectId)).find(({ id }) => id === appId) : null;
      if (app === undefined) continue;
      const lowered = capped && role !== 'viewer';
      grants.push({
        projectId,
        app,
        ...(lowered ? { role: 'viewer', note: PERSONAL_NOTE } : { role: role as Role }),
      });
    }
    return grants;
  }

  function grants(actor: Actor): Promise<Grant[]> {
    return rememberGrants([actor.person?.id, ...actor.publicLinkIds].join(' '), () => loadGrants(actor));
  }

  async function grantAt(actor: Actor, { projectId, path }: Place): Promise<Grant | null> {
    const reaching = (grant: Grant) =>
      grant.projectId === projectId && isWithin(path, grant.app?.folder ?? '');
    return strongest((await grants(actor)).filter(reaching));
  }

  async function grantOver(actor: Actor, { projectId, app }: Area): Promise<Grant | null> {
    if (typeof app === 'string') return grantAt(actor, { projectId, path: app });
    return strongest((await grants(actor)).filter((grant) => grant.projectId === projectId && !grant.app));
  }

  return {
    grants,
    grantAt,
    grantOver,
    appsOf,

    /** The innermost app around a place. */
    async appAt({ projectId, path }: Place): Promise<App | null> {
      return (await appsOf(projectId)).find((app) => isWithin(path, app.folder)) ?? null;
    },

    /** A missing place is refused just like a hidden one. */
    async require(actor: Actor, action: Action, place: Place | null): Promise<Grant> {
      return enforce(actor, action, place && (await grantAt(actor, place)));
    },

    /** Gives the key under which the area's shares and secrets are stored. */
    async requireOver(
      actor: Actor,
      action: Action,
      area: Area,
    ): Promise<{ projectId: string; appId: string }> {
      enforce(actor, action, await grantOver(actor, area));
      if (typeof area.app !== 'string') return { projectId: area.projectId, appId: '' };
      const app = (await appsOf(area.projectId)).find(({ folder }) => folder === area.app);
      if (!app) throw new Refusal('not_found', `"${area.app}" is not an app: it has no _app.yaml.`);
      return { projectId: area.projectId, appId: app.id };
    },

    /** The folders of a project that the actor may read, with '' for all of it. Refuses when there is none. */
    async readableFolders(actor: Actor, projectId: string): Promise<string[]> {
      const inProject = (await grants(actor)).filter((grant) => grant.projectId === projectId);
      enforce(actor, 'read', strongest(inProject));
      return inProject.map((grant) => grant.app?.folder ?? '');
    },
  };
}
