import { resolve } from 'node:path';
import envPaths from 'env-paths';
import { z } from 'zod';
import { Refusal } from '@/lib/errors';
import { type Connection, connectionIn } from '@/server/agents/models/connection';
import type { SandboxSettings } from '@/server/sandbox/types';

const variables = z.object({
  PORT: z.coerce.number().int().min(0).max(65_535).default(3000),
  HOST: z.string().default('127.0.0.1'),
  DAMOGRAN_URL: z.url({ protocol: /^https?$/ }).optional(),
  DAMOGRAN_DATA: z.string().optional(),
  DATABASE_URL: z.string().optional(),
  DAMOGRAN_PYTHON: z.string().optional(),
  DAMOGRAN_SANDBOX: z.enum(['auto', 'off']).default('auto'),
  DAMOGRAN_NETWORK: z.enum(['public', 'none', 'host']).default('public'),
  DAMOGRAN_NETWORK_ALLOW: z.string().default(''),
});

export interface Settings extends SandboxSettings {
  port: number;
  host: string;
  /** Set only when the operator gave one. */
  publicUrl?: string;
  dataDir: string;
  databaseUrl?: string;
  /** The language model, when the environment sets it. */
  model?: Connection;
}

export function readSettings(env: Record<string, string | undefined> = process.env): Settings {
  const parsed = variables.safeParse(Object.fromEntries(Object.entries(env).filter(([, value]) => value)));
  if (!parsed.success) {
    const problems = parsed.error.issues.map((issue) => `${issue.path.join('.')}: ${issue.message}`);
    throw new Refusal('bad_input', problems.join('\n'));
  }
  const given = parsed.data;
  return {
    port: given.PORT,
    host: given.HOST,
    publicUrl: given.DAMOGRAN_URL && new URL(given.DAMOGRAN_URL).origin,
    dataDir: resolve(given.DAMOGRAN_DATA ?? envPaths('damogran', { suffix: '' }).data),
    databaseUrl: given.DATABASE_URL,
    model: connectionIn(env),
    python: given.DAMOGRAN_PYTHON,
    sandbox: given.DAMOGRAN_SANDBOX,
    network: given.DAMOGRAN_NETWORK,
    networkAllow: given.DAMOGRAN_NETWORK_ALLOW.split(/[\s,]+/).filter(Boolean),
  };
}
