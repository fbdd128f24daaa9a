import { hasFile } from './entries';
import { installPackages } from './packages';
import type { Provisioner } from './types';

const install = [
  'npm',
  'install',
  '--prefix',
  '.',
  '--no-audit',
  '--no-fund',
  '--no-update-notifier',
  '--loglevel',
  'http',
];

export const provisionNode: Provisioner = async (provisioning) => {
  const { record, workspace, remember } = provisioning;
  if (record.packages?.length && !(await hasFile(workspace.folder, 'node_modules/.package-lock.json'))) {
    await remember({ packages: [] });
  }
  await installPackages(provisioning, install, /^npm (?:error|ERR!) (?!code |errno |syscall )(.+)/m);
};
