// npm run bench -- [--no-peers] [NAME…]. docs/performance.md explains the method.
import { execFileSync } from 'node:child_process';
import { cpus, totalmem } from 'node:os';
import { parseArgs } from 'node:util';
import { chromium } from '@playwright/test';
import { launchOptions } from '@/scripts/browser';
import { compare } from './compare';
import { measureFeatures } from './measures';

const { values, positionals } = parseArgs({
  options: { 'no-peers': { type: 'boolean' } },
  allowPositionals: true,
});
const wanted = (name: string) => positionals.length === 0 || positionals.includes(name);

const whoAmI = 'import platform, sys; print(sys.executable); print(platform.python_version())';
const [python = '', pythonVersion] = execFileSync(process.env.DAMOGRAN_PYTHON ?? 'python3', ['-c', whoAmI], {
  encoding: 'utf8',
}).split('\n');
const browser = await chromium.launch(launchOptions);
console.log(
  `${cpus().length} cores (${cpus()[0]?.model}), ${Math.round(totalmem() / 2 ** 30)} GB, Node ${process.versions.node}, Python ${pythonVersion}, Chromium ${browser.version()}\n`,
);
await compare(browser, python, wanted, !values['no-peers']);
await measureFeatures(browser, python, wanted);
await browser.close();
