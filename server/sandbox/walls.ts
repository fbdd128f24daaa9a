import { readFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { dirname, join } from 'node:path';
import { limits } from '@/lib/limits';
import { DRIVERS } from './launcher';
import type { Entrance } from './network/entrances';
import { findProgram, requireProgram } from './programs';
import { taskUser } from './task-user';

/** The folders of one box. */
export interface Places {
  workspace: string;
  temporary: string;
  /** Where driver and server exchange files. */
  job: string;
  /** Lasts as long as the server, for what is slow to rebuild. One for each workspace. */
  cache: string;
}

export interface View extends Places {
  drivers: string;
  undici: string;
}

export type OpenEntrance = () => Promise<Entrance>;

/** What stands between a task and the machine. */
export interface Walls {
  confined: boolean;
  /** The folders as the task sees them. */
  view(places: Places): View;
  /** Set where a box has no network of its own. */
  openEntrance?: OpenEntrance;
  /** The whole command that runs a driver under drivers/init.sh. */
  around(places: Places, mark: string, driver: string[], entrance?: Entrance): string[];
}

export const RELAY_PORT = 48_128;

const UNDICI = dirname(createRequire(import.meta.url).resolve('undici'));

const INSIDE: View = {
  workspace: '/workspace',
  temporary: '/tmp',
  job: '/run/job',
  cache: '/run/cache',
  drivers: '/run/damogran/drivers',
  undici: '/run/damogran/undici',
};

/** No process may raise a limit past the one that it was given. */
function limit(flag: string, name: string, wanted: number): string {
  const hard = new RegExp(`^Max ${name} +\\S+ +(\\d+)`, 'm').exec(
    readFileSync('/proc/self/limits', 'utf8'),
  )?.[1];
  return `--${flag}=${Math.min(wanted, Number(hard ?? wanted))}`;
}

function sizeLimits(): string[] {
  return [
    '--core=0',
    limit('data', 'data size', limits.taskMemoryBytes),
    limit('fsize', 'file size', limits.taskFileBytes),
  ];
}

/** The kernel counts a user's processes within one user namespace, and the boxes of a root server have none of their own. */
export function processLimit(): number {
  return taskUser ? limits.processesOfAllTasks : limits.processesPerPerson;
}

/** Given a socket as its input, bash would otherwise take itself for a remote shell and read a .bashrc. */
function bash(): string[] {
  return [requireProgram('bash'), '--norc'];
}

/** When memory runs out, the kernel should end a task and not the server. */
function firstToGo(): string[] {
  const choom = findProgram('choom');
  return choom ? [choom, '-n', '1000', '--'] : [];
}

export function noWalls(): Walls {
  const prlimit = findProgram('prlimit');
  const start = [
    ...firstToGo(),
    ...(prlimit ? [prlimit, ...sizeLimits()] : []),
    ...bash(),
    join(DRIVERS, 'init.sh'),
  ];
  return {
    confined: false,
    view: (places) => ({ ...places, drivers: DRIVERS, undici: UNDICI }),
    around: (_, mark, driver) => [...start, mark, 'open', '', '', ...driver],
  };
}

/** Without `openEntrance`, tasks share the machine's network. */
export function bubblewrap(mounts: string[], openEntrance?: OpenEntrance): Walls {
  const relayed = '/run/damogran/proxy.sock';
  const outside = [
    firstToGo(),
    [requireProgram('bwrap'), '--die-with-parent', '--new-session', '--info-fd', '3'],
    ['--unshare-pid', '--unshare-ipc', '--unshare-uts', '--unshare-cgroup-try', '--hostname', 'localhost'],
    // Root needs no user namespace, and keeps just enough power to become somebody else.
    taskUser
      ? [
          '--cap-drop',
          'ALL',
          ...['SETUID', 'SETGID', 'SETPCAP'].flatMap((name) => ['--cap-add', `CAP_${name}`]),
        ]
      : ['--unshare-user'],
    ['--dir', dirname(INSIDE.drivers)],
    ['--proc', '/proc', '--remount-ro', '/proc', '--dev', '/dev', '--perms', '1777', '--tmpfs', '/dev/shm'],
    ['--ro-bind', DRIVERS, INSIDE.drivers, '--ro-bind', UNDICI, INSIDE.undici],
  ].flat();
  const inside = [
    taskUser
      ? [
          requireProgram('setpriv'),
          `--reuid=${taskUser.uid}`,
          `--regid=${taskUser.gid}`,
          '--clear-groups',
          '--inh-caps=-all',
          '--bounding-set=-all',
        ]
      : [],
    [requireProgram('prlimit'), ...sizeLimits(), limit('nproc', 'processes', processLimit())],
    [...bash(), join(INSIDE.drivers, 'init.sh')],
  ].flat();
  const relay = [openEntrance && findProgram('socat') ? relayed : '', String(RELAY_PORT)];
  return {
    confined: true,
    view: () => INSIDE,
    openEntrance,
    around: (places, mark, driver, entrance) => [
      ...outside,
      ...(entrance ? ['--unshare-net', '--ro-bind', entrance.socket, relayed] : []),
      ...(['workspace', 'temporary', 'job', 'cache'] as const).flatMap((name) => [
        '--bind',
        places[name],
        INSIDE[name],
      ]),
      ...mounts,
      ...['--remount-ro', '/', '--remount-ro', '/dev', '--chdir', INSIDE.workspace, '--'],
      ...inside,
      mark,
      'confined',
      ...relay,
      ...driver,
    ],
  };
}
