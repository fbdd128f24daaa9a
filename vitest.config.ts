import { defineConfig } from 'vitest/config';
import { noSkips } from './scripts/no-skips.ts';
import { postgresPrograms } from './scripts/postgres-cluster.ts';

const everything = {
  name: 'all',
  include: ['{lib,server,components,scripts,tests}/**/*.test.ts'],
  provide: { database: 'sqlite' },
} as const;

/** The tests through a whole server run once more. Those in tests/processes/ choose their database themselves. */
const onPostgres = {
  name: 'postgresql',
  include: ['tests/*.test.ts'],
  provide: { database: 'postgresql' },
} as const;

export default defineConfig({
  resolve: { alias: { '@': import.meta.dirname } },
  test: {
    projects: [everything, ...(postgresPrograms() ? [onPostgres] : [])].map((test) => ({
      extends: true,
      test: { ...test, include: [...test.include], globalSetup: [] },
    })),
    globalSetup: ['tests/postgres-setup.ts', 'tests/sandbox-setup.ts'],
    reporters: process.env.CI ? ['default', noSkips] : ['default'],
    // Each file would otherwise load the whole server again. No test mocks a module.
    isolate: false,
    // One more than two cores, since tests also wait.
    maxWorkers: 3,
    testTimeout: 60_000,
    hookTimeout: 60_000,
  },
});
