import type { Logger } from 'pino';
import type { Secrets } from '@/server/access/secrets';
import type { Conversations } from '@/server/agents/conversations';
import type { Models } from '@/server/agents/models';
import type { DocumentDeps } from '@/server/documents/deps';
import type { Params } from '@/server/params';
import type { Runner } from '@/server/runner/types';
import type { Targets } from '@/server/targets';

export interface RunDeps extends DocumentDeps {
  runner: Runner;
  targets: Targets;
  secrets: Secrets;
  params: Params;
  models: Models;
  conversations: Conversations;
  log: Logger;
}
