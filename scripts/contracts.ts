import { execFileSync } from 'node:child_process';
import { writeFileSync } from 'node:fs';
import { contracts } from '@/lib/ledger/contracts';
import { packagePath } from '@/server/package-root';

for (const [path, schema] of Object.entries(contracts())) {
  writeFileSync(packagePath(path), JSON.stringify(schema));
}
execFileSync(packagePath('node_modules/.bin/biome'), ['format', '--write', 'contracts'], {
  cwd: packagePath(),
});
