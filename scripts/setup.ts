import { parseArgs } from 'node:util';
import { buildBrowser, buildServer, generateDatabaseClient } from './build';
import { installSystemPackages } from './system-packages';

const { values } = parseArgs({
  options: { tests: { type: 'boolean' }, 'no-build': { type: 'boolean' }, 'no-system': { type: 'boolean' } },
});

// Packing builds the product, but has no business with the machine.
if (!values['no-system'])
  await installSystemPackages(values.tests ? ['bubblewrap', 'socat', 'chromium'] : ['bubblewrap', 'socat']);
await generateDatabaseClient();
if (!values['no-build']) {
  await buildServer();
  await buildBrowser();
}
