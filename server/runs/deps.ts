import type { Logger } from 'pino';
import type { Secrets } from '@/server/access/secrets';
import type { DocumentDeps } from '@/server/documents/deps';
import type { Runner } from '@/server/runner/types';

export interface RunDeps extends DocumentDeps {
  runner: Runner;
  secrets: Secrets;
  log: Logger;
}
