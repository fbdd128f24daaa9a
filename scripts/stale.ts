import { createHash } from 'node:crypto';
import { existsSync, readdirSync, readFileSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { packagePath } from '@/server/package-root';

function filesUnder(path: string): string[] {
  if (!existsSync(path)) return [];
  if (!statSync(path).isDirectory()) return [path];
  return readdirSync(path)
    .sort()
    .flatMap((name) => filesUnder(join(path, name)));
}

/** Runs `make` unless the folder `output` was made from exactly these inputs. */
export async function whenStale(output: string, inputs: string[], make: () => unknown): Promise<void> {
  const hash = createHash('sha256');
  for (const file of inputs.flatMap((input) => filesUnder(packagePath(input)))) {
    if (!/\.test\.tsx?$/.test(file)) hash.update(file.slice(packagePath().length)).update(readFileSync(file));
  }
  const fingerprint = hash.digest('hex');
  const stamp = packagePath(output, '.inputs');
  if (existsSync(stamp) && readFileSync(stamp, 'utf8') === fingerprint) return;
  rmSync(stamp, { force: true });
  await make();
  writeFileSync(stamp, fingerprint);
}
