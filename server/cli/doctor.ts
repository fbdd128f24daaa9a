import { createSandbox } from '@/server/sandbox';
import { describeInterpreters } from '@/server/sandbox/interpreters';
import { findProgram, installCommand } from '@/server/sandbox/programs';
import type { Confinement } from '@/server/sandbox/types';
import { readSettings, type Settings } from '@/server/settings';

/** The starter blocks need these. The others are needed only by blocks that use them. */
const essential = ['Bash', 'Python'];

function describeSandbox(confinement: Confinement): string {
  if (confinement.mode === 'on') return 'working';
  if (confinement.mode === 'off')
    return 'turned off by DAMOGRAN_SANDBOX: every account can read and change your files';
  return `unavailable, so only the first account runs code. ${confinement.reason}`;
}

function describeNetwork({ network, networkAllow }: Settings, confinement: Confinement): string {
  if (network === 'host') return 'tasks reach all that this machine does';
  const listed = networkAllow.length > 0 ? `, and ${networkAllow.join(', ')}` : '';
  const rule = `${network === 'public' ? 'the public internet' : 'none'}${listed}`;
  return confinement.mode === 'on' ? rule : `${rule}; without the sandbox, a task can get around this`;
}

function describeRelay(): string {
  const path = findProgram('socat');
  if (path) return `at ${path}`;
  return `missing, so tasks in the sandbox cannot use the proxy to reach a network. Install it with: ${installCommand('socat')}`;
}

/** `damogran doctor`. Gives the exit code. */
export async function doctor(): Promise<number> {
  const settings = readSettings();
  const [sandbox, interpreters] = await Promise.all([
    createSandbox(settings),
    describeInterpreters(settings),
  ]);
  await sandbox.close();
  const rows: [string, string][] = [
    ['Data', settings.dataDir],
    ['Sandbox', describeSandbox(sandbox.confinement)],
    ['Network', describeNetwork(settings, sandbox.confinement)],
    ['socat', describeRelay()],
    ...interpreters.map(({ name, path, version, install }): [string, string] => [
      name,
      path ? `${version ?? 'version unknown'} at ${path}` : `missing. Install it with: ${install}`,
    ]),
  ];
  for (const [name, text] of rows) console.log(`${name.padEnd(9)}${text}`);
  return interpreters.some(({ name, path }) => !path && essential.includes(name)) ? 1 : 0;
}
