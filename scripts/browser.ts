import type { LaunchOptions } from '@playwright/test';
import which from 'which';

/**
 * Chromium would spend over half a second of processor time on the address bar of each unseen window. The list replaces
 * Playwright's own, so it repeats those of its entries that tests rely on.
 */
const withoutFeatures = [
  ...['WebUIOmniboxPopup', 'WebUIOmniboxAimPopup', 'PreloadTopChromeWebUI'],
  ...['AvoidUnnecessaryBeforeUnloadCheckSync', 'DestroyProfileOnBrowserClose', 'PaintHolding'],
  ...['HttpsUpgrades', 'MediaRouter', 'OptimizationHints', 'NetworkTimeServiceQuerying'],
];

/** The system's Chromium where there is one, kept off the network. Otherwise Playwright's own. */
export const launchOptions: LaunchOptions = {
  executablePath: process.env.CHROMIUM_PATH ?? which.sync('chromium', { nothrow: true }) ?? undefined,
  args: [
    `--disable-features=${withoutFeatures}`,
    '--disable-gpu',
    '--disable-quic',
    '--disable-background-networking',
    '--disable-component-update',
    '--disable-sync',
    '--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1, EXCLUDE localhost',
  ],
};
