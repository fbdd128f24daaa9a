import { execFile } from 'node:child_process';
import { promisify } from 'node:util';
import { packagePath } from '@/server/package-root';
import { reading } from '../stalls';
import { check } from '../timing';
import { newTab } from './open';
import { usually } from './running';
import type { Measure } from './types';

export const starting: Measure = async (setting) => {
  const { server, me } = setting;
  async function help(): Promise<void> {
    const { stdout } = await promisify(execFile)(process.execPath, [
      packagePath('bin/damogran.js'),
      '--help',
    ]);
    check(stdout.startsWith('Usage: damogran'), true);
  }
  await me.write('first.workpage.md', 'Hello\n');
  const { show } = await newTab(setting);
  await server.stop();
  const startAndShow = () => server.start().then(() => show('first.workpage.md'));
  return [
    await usually('`damogran --help`', help),
    await reading('Start the server, until a page shows in a browser', startAndShow),
  ];
};
