import type { Browser } from '@playwright/test';
import type { Account, ServerProcess } from '@/tests/server-process';

/** A server and an account that are new for each measure. */
export interface Setting {
  server: ServerProcess;
  me: Account;
  browser: Browser;
}

export interface Reading {
  label: string;
  value: number;
  unit: string;
  /** The most that it should be. */
  goal?: number;
}

/** Times one of our features that the peers have no match for, and checks its answers. */
export type Measure = (setting: Setting) => Promise<Reading[]>;
