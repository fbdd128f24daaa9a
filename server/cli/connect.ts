import { existsSync, realpathSync, statSync } from 'node:fs';
import { hostname } from 'node:os';
import { join, resolve } from 'node:path';
import envPaths from 'env-paths';
import { Refusal } from '@/lib/errors';
import { isWorkspaceName } from '@/lib/manifest/uri';
import { version } from '@/package.json';
import { dial, serverUrl, stayConnected } from '@/server/link/dial';
import { isWithin } from '@/server/sandbox/folders';
import { keepOwnUser } from '@/server/sandbox/task-user';
import { createMachine } from '@/server/targets/machine';
import { createApproval, visible } from '@/server/targets/machine/approval';
import { type Rules, readRules } from '@/server/targets/machine/rules';
import { TARGETS_PATH, type TargetDesk } from '@/server/targets/protocol';
import { stopSignal } from './stop-signal';

interface Options extends Partial<Rules> {
  dir: string;
  daemon?: string;
  project?: string;
  permissions?: string;
}

const badInput = (message: string): Refusal => new Refusal('bad_input', message);

function rulesOf({ allow = [], allowEnv = [], permissions }: Options, dir: string): Rules {
  const file = resolve(permissions ?? join(envPaths('damogran', { suffix: '' }).config, 'permissions.yaml'));
  const exists = existsSync(file);
  if (isWithin(dir, file) || (exists && isWithin(dir, realpathSync(file))))
    throw badInput(
      `A run could write its own rules into ${file}, which is inside --dir. Choose a narrower folder.`,
    );
  if (!exists && !permissions) return { allow, allowEnv };
  const stored = readRules(file);
  return { allow: [...allow, ...stored.allow], allowEnv: [...allowEnv, ...stored.allowEnv] };
}

export async function connect(address: string, options: Options): Promise<number> {
  const { daemon, project } = options;
  const url = new URL(TARGETS_PATH, serverUrl(address));
  const token = process.env.DAMOGRAN_TOKEN?.trim();
  if (!token)
    throw badInput(`Set DAMOGRAN_TOKEN to an API token. Create one at ${url.origin}/settings/tokens.`);
  // Commands inherit the rest of the environment.
  delete process.env.DAMOGRAN_TOKEN;
  if (daemon !== undefined && !isWorkspaceName(daemon))
    throw badInput(`"${daemon}" cannot name a daemon. Use letters, digits, "-", "_" and ".".`);
  if (project !== undefined && daemon === undefined) throw badInput('--project goes with --daemon.');
  if (!statSync(options.dir, { throwIfNoEntry: false })?.isDirectory())
    throw badInput(`There is no folder ${options.dir}.`);
  const dir = realpathSync(options.dir);

  keepOwnUser();
  const say = (line: string): void => console.log(visible(line));
  const machine = createMachine(dir, createApproval(rulesOf(options, dir), say));
  const join = () =>
    dial<TargetDesk>({ url, token }, machine, async ({ peer }) => {
      const served = await peer.join({ version, hostname: hostname(), dir, daemon, project });
      const role = daemon ? `the daemon "${daemon}" of the project "${served}"` : `the CLIENT of ${served}`;
      say(`Connected to ${url.origin} as ${role}, in ${dir}`);
    });
  await stayConnected({ join, say, stop: stopSignal() });
  // What is still under way has been stopped, and the process ends once it has tidied up.
  process.stdin.destroy();
  return 0;
}
