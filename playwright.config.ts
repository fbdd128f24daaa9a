import { defineConfig } from '@playwright/test';
import { launchOptions } from './scripts/browser';

export default defineConfig({
  testDir: 'e2e',
  globalSetup: './tests/sandbox-setup.ts',
  workers: process.env.DAMOGRAN_FROM_SOURCE ? 1 : 3,
  timeout: 90_000,
  expect: { timeout: 20_000 },
  forbidOnly: Boolean(process.env.CI),
  reporter: process.env.CI ? [['list'], ['./scripts/no-skips.ts']] : 'list',
  use: {
    launchOptions,
    actionTimeout: 30_000,
    viewport: { width: 1280, height: 860 },
    screenshot: 'only-on-failure',
  },
});
