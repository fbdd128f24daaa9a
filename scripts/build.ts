import { spawnSync } from 'node:child_process';
import { readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { basename } from 'node:path';
import { gzipSync } from 'node:zlib';
import type { Plugin } from 'esbuild';
import { packagePath } from '@/server/package-root';
import { forPostgres } from './dialects';
import { whenStale } from './stale';

/** Native code, packages that read files beside their code, and what only development needs. */
const NOT_BUNDLED = ['libsql', 'graphile-worker', 'pg', 'undici', 'next', 'tsx'];

/** Half of zod is its messages in other languages, which every command would have to compile. */
const onlyEnglishZod: Plugin = {
  name: 'only-english-zod',
  setup(bundler) {
    bundler.onLoad({ filter: /zod\/v4\/locales\/index\.js$/ }, () => ({
      contents: "export { default as en } from './en.js';",
    }));
  },
};

function runTool(tool: string, args: string[], env: Record<string, string>): void {
  const { status, stdout, stderr } = spawnSync(packagePath('node_modules', '.bin', tool), args, {
    cwd: packagePath(),
    env: { ...process.env, ...env },
    encoding: 'utf8',
  });
  if (status === 0) return;
  console.error(`${stdout}${stderr}\n${tool} ${args.join(' ')} failed.`);
  process.exit(1);
}

export function generateDatabaseClient(): Promise<void> {
  return whenStale(
    'server/db/generated',
    ['prisma/schema.prisma', 'scripts/dialects.ts', 'package-lock.json'],
    () => {
      // Generating needs no schema engine, but Prisma downloads one unless it is told of a program.
      const env = { PRISMA_SCHEMA_ENGINE_BINARY: process.execPath, CHECKPOINT_DISABLE: '1' };
      rmSync(packagePath('server/db/generated'), { recursive: true, force: true });
      runTool('prisma', ['generate'], env);
      const derived = packagePath('server/db/generated/postgresql.prisma');
      writeFileSync(derived, forPostgres(readFileSync(packagePath('prisma/schema.prisma'), 'utf8')));
      runTool('prisma', ['generate', '--schema', derived], env);
    },
  );
}

/** Bundles the command line as dist/main.js, and each `*.entry.ts` (a thread or a process of its own) beside it. */
export function buildServer(): Promise<void> {
  return whenStale('dist', ['server', 'lib', 'scripts/build.ts', 'package-lock.json'], async () => {
    const { build } = await import('esbuild');
    const entries = readdirSync(packagePath('server'), { recursive: true, encoding: 'utf8' })
      .filter((file) => file.endsWith('.entry.ts'))
      .map((file) => ({ in: packagePath('server', file), out: basename(file, '.ts') }));
    rmSync(packagePath('dist'), { recursive: true, force: true });
    await build({
      entryPoints: [{ in: packagePath('server/cli/main.ts'), out: 'main' }, ...entries],
      outdir: packagePath('dist'),
      bundle: true,
      splitting: true,
      format: 'esm',
      platform: 'node',
      target: 'node20',
      // Loading one file is several times quicker than resolving thousands.
      external: NOT_BUNDLED,
      banner: {
        js: "import { createRequire as makeRequire } from 'node:module'; const require = makeRequire(import.meta.url);",
      },
      logLevel: 'error',
      minifyWhitespace: true,
      lineLimit: 200,
      plugins: [onlyEnglishZod],
    });
  });
}

export function buildBrowser(): Promise<void> {
  const inputs = ['app', 'components', 'lib', 'public', 'next.config.mjs', 'package-lock.json'];
  return whenStale('out', inputs, () => {
    console.log('Building the web interface. This takes about a minute…');
    runTool('next', ['build'], { NEXT_TELEMETRY_DISABLED: '1', NODE_ENV: 'production' });
    for (const file of readdirSync(packagePath('out'), { recursive: true, encoding: 'utf8' })) {
      const path = packagePath('out', file);
      if (/\.(js|css)$/.test(file)) writeFileSync(`${path}.gz`, gzipSync(readFileSync(path)));
    }
  });
}
