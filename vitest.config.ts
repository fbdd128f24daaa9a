import { defineConfig } from 'vitest/config';
import { noSkips } from './scripts/no-skips.ts';

export default defineConfig({
  resolve: { alias: { '@': import.meta.dirname } },
  test: {
    include: ['{lib,server,components,scripts,tests}/**/*.test.ts'],
    reporters: process.env.CI ? ['default', noSkips] : ['default'],
    testTimeout: 60_000,
    hookTimeout: 60_000,
  },
});
