import { basename } from 'node:path';
import { pathToFileURL } from 'node:url';
import { packagePath } from './package-root';

/**
 * Arguments for `new Worker` that run a `*.entry.ts` file, named from the package's root: its bundle when the
 * server is bundled, and otherwise the source, through a loader that a thread does not inherit.
 */
export function workerEntry(path: string): {
  script: string;
  options: { eval: boolean; execArgv: string[] };
} {
  if (!import.meta.url.endsWith('.ts')) {
    return {
      script: packagePath('dist', `${basename(path, '.ts')}.js`),
      options: { eval: false, execArgv: [] },
    };
  }
  const [loader, source] = [import.meta.resolve('tsx/esm/api'), pathToFileURL(packagePath(path)).href];
  const script = `import(${JSON.stringify(loader)}).then((tsx) => tsx.register() && import(${JSON.stringify(source)}))`;
  return { script, options: { eval: true, execArgv: [] } };
}
