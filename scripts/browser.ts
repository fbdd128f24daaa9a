import type { LaunchOptions } from '@playwright/test';
import which from 'which';

/** The system's Chromium where there is one, kept off the network. Otherwise Playwright's own. */
export const launchOptions: LaunchOptions = {
  executablePath: process.env.CHROMIUM_PATH ?? which.sync('chromium', { nothrow: true }) ?? undefined,
  args: [
    '--disable-gpu',
    '--disable-quic',
    '--disable-background-networking',
    '--disable-component-update',
    '--disable-sync',
    '--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1, EXCLUDE localhost',
  ],
};
