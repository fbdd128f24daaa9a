import { readFile } from 'node:fs/promises';
import { packagePath } from '@/server/package-root';
import { hasFile } from './entries';
import { installPackages, provisionWith } from './packages';
import type { Provisioner } from './types';

// uv links files from its cache unless told to copy, and a task could then change them for everybody.
const install = `
if command -v uv >/dev/null; then exec uv pip install --python .venv/bin/python --link-mode copy "$@"; fi
exec .venv/bin/python -I -m pip install --disable-pip-version-check --no-input "$@"`;

export const provisionPython: Provisioner = async (provisioning) => {
  if (!(await hasFile(provisioning.workspace.folder, '.venv/.gitignore'))) {
    await provisioning.remember({ packages: [] });
    const script = await readFile(packagePath('server/runner/workspaces/make_venv.py'), 'utf8');
    const argv = ['python3', '-I', '-c', script];
    await provisionWith(provisioning, 'Creating the Python environment', argv, /^(\w*Error: .*)/m);
  }
  await installPackages(provisioning, ['sh', '-c', install, 'install'], /^(?:error:| +×) (.*)/im);
};
