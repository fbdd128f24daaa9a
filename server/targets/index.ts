import type { WebSocket } from 'ws';
import { atLeast } from '@/lib/documents/types';
import { Refusal } from '@/lib/errors';
import type { WorkspaceSpec } from '@/lib/manifest/schema';
import { version } from '@/package.json';
import { type Actor, actorFor, type Person, signedIn } from '@/server/access/actor';
import type { Identify } from '@/server/access/identify';
import type { Policy } from '@/server/access/policy';
import type { Projects } from '@/server/access/projects';
import type { Events } from '@/server/events';
import type { Link } from '@/server/link';
import type { Machine, Remote } from '@/server/runner/targets/remote';
import { type Offer, offerShape, type TargetDesk } from './protocol';
import { projectToServe } from './served-project';

interface Connected extends Offer {
  link: Link<Machine>;
  authorization: string;
  owner: Person;
  /** Null for a CLIENT. */
  projectId: string | null;
  since: Date;
}

interface TargetDeps {
  url: string;
  events: Events;
  policy: Policy;
  identify: Identify;
  projects: Projects;
}

const LOST = 'The remote machine went offline during the run.';

const clientKey = (person: Person): string => `client ${person.id}`;
const daemonKey = (projectId: string, name: string): string =>
  `daemon ${projectId} ${name.normalize().toLowerCase()}`;

export type Targets = ReturnType<typeof createTargets>;

/** The machines that `damogran connect` offers, and who may reach them. */
export function createTargets({ url, events, policy, identify, projects }: TargetDeps) {
  const connected = new Map<string, Connected>();

  async function join(link: Link<Machine>, authorization: string, offer: Offer): Promise<string> {
    if (offer.version !== version)
      throw new Refusal('bad_input', `The server is Damogran ${version}. Connect with the same version.`);
    const actor = await identify({ authorization });
    const owner = signedIn(actor);
    const project = offer.daemon ? projectToServe(await projects.list(actor), offer.project) : null;
    const key = project && offer.daemon ? daemonKey(project.id, offer.daemon) : clientKey(owner);
    link.closed.throwIfAborted();
    const other = connected.get(key);
    // Taking its place would send commands to a machine that nobody expects.
    if (other) {
      const who = project ? `The daemon "${other.daemon}"` : 'Your CLIENT';
      throw new Refusal('conflict', `${who} is already connected, from ${other.hostname}.`);
    }
    connected.set(key, {
      ...offer,
      link,
      authorization,
      owner,
      projectId: project?.id ?? null,
      since: new Date(),
    });
    link.closed.addEventListener('abort', () => connected.delete(key));
    return project?.name ?? owner.email;
  }

  /** Like a project's secrets, its daemons are not for those who were given only an app of it. */
  async function mayUse(actor: Actor, projectId: string): Promise<boolean> {
    return atLeast((await policy.grantOver(actor, { projectId }))?.role ?? null, 'runner');
  }

  async function recheck({ authorization, projectId }: Connected): Promise<void> {
    const actor = await identify({ authorization });
    signedIn(actor);
    if (projectId) await policy.requireOver(actor, 'manage', { projectId });
  }

  events.on('access', () => {
    for (const target of connected.values()) recheck(target).catch(target.link.close);
  });

  function reach(scope: string, offline: string): Awaited<ReturnType<Remote>> {
    const target = connected.get(scope);
    if (!target) throw new Refusal('conflict', offline);
    return { machine: target.link.peer, scope };
  }

  return {
    /** Checks a request's token, and gives the function that takes its socket. */
    async admit(authorization = ''): Promise<(socket: WebSocket) => void> {
      signedIn(await identify({ authorization }));
      const { createLink } = await import('@/server/link');
      return (socket) => {
        let joined: Promise<string> | undefined;
        const desk: TargetDesk = {
          join: (offer) => (joined ??= join(link, authorization, offerShape.parse(offer))),
        };
        const link: Link<Machine> = createLink(socket, desk, LOST);
      };
    },

    remoteFor(person: Person, projectId: string, { target, name }: WorkspaceSpec): Remote | undefined {
      const command = `damogran connect ${url} --dir FOLDER`;
      if (target === 'WORK') return undefined;
      if (target === 'CLIENT')
        return async () =>
          reach(clientKey(person), `Your CLIENT is offline. On your machine, run: ${command}`);
      return async () => {
        if (!(await mayUse(actorFor(person), projectId)))
          throw new Refusal('forbidden', "A project's daemons need the runner role on the whole project.");
        const advice = `On its machine, run: ${command} --daemon '${name}' --project ${projectId}`;
        return reach(daemonKey(projectId, name), `The daemon "${name}" is offline. ${advice}`);
      };
    },

    /** The machines that this person's runs can reach. */
    async list(actor: Actor) {
      const person = signedIn(actor);
      const targets = [];
      for (const [id, { owner, projectId, daemon, hostname, dir, since }] of connected) {
        if (projectId ? await mayUse(actor, projectId) : owner.id === person.id)
          targets.push({ id, daemon, projectId, hostname, dir, since, owner: owner.name });
      }
      return { url, targets };
    },
  };
}
