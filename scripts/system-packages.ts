import { spawnSync } from 'node:child_process';
import { createInterface } from 'node:readline/promises';
import which from 'which';

const isInstalled = (program: string) => which.sync(program, { nothrow: true }) !== null;

const packages = {
  bubblewrap: { program: 'bwrap', without: 'blocks run without a sandbox, for the first account only' },
  socat: { program: 'socat', without: 'blocks in the sandbox have no network' },
  chromium: { program: 'chromium', without: 'the browser tests need CHROMIUM_PATH or a Playwright browser' },
};

async function agrees(question: string): Promise<boolean> {
  if (!process.stdin.isTTY || !isInstalled('sudo')) return false;
  const terminal = createInterface({ input: process.stdin, output: process.stdout });
  const answer = await terminal.question(`${question} [y/N] `);
  terminal.close();
  return /^y/i.test(answer);
}

/** Installs through apt where it may; otherwise says how to, and lets set-up go on. */
export async function installSystemPackages(wanted: (keyof typeof packages)[]): Promise<void> {
  const missing = wanted.filter((name) => !isInstalled(packages[name].program));
  if (missing.length === 0 || process.platform !== 'linux') return;

  const names = missing.join(' ');
  const install = `apt-get update -qq && DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends ${names}`;
  if (isInstalled('apt-get')) {
    const root = process.getuid?.() === 0;
    if (root || (await agrees(`Install ${missing.join(' and ')} with sudo?`))) {
      console.log(`Installing ${missing.join(' and ')}…`);
      const { status } = spawnSync(root ? 'env' : 'sudo', ['sh', '-c', install], { stdio: 'inherit' });
      if (status === 0) return;
    }
  }
  for (const name of missing) console.log(`${name} is not installed, so ${packages[name].without}.`);
  console.log(`On Debian or Ubuntu: sudo apt-get install ${names}`);
}
