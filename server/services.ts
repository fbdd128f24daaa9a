import { join } from 'node:path';
import type { Logger } from 'pino';
import { createAccounts } from './access/accounts';
import { createAuth } from './access/auth';
import { createIdentify } from './access/identify';
import { createInvitations } from './access/invitations';
import { loadKeys } from './access/keys';
import { createPolicy } from './access/policy';
import { createProjects } from './access/projects';
import { createPublicLinks } from './access/public-links';
import { createSecrets } from './access/secrets';
import { createShares } from './access/shares';
import { createAssistant } from './agents/assistant';
import { createConversations } from './agents/conversations';
import { createModels } from './agents/models';
import { createCollab } from './collab';
import { createConverter } from './convert/thread';
import { openDatabase } from './db';
import { createBlobs } from './documents/blobs';
import { createDocumentStore } from './documents/store';
import { createTreeChanges } from './documents/tree-changes';
import { createEvents } from './events';
import { createParams } from './params';
import { startRetention } from './retention';
import { createRuns } from './runs';
import { createSandbox } from './sandbox';
import { startClock } from './schedules/clock';
import { createSearch } from './search';
import type { Settings } from './settings';
import { createTables } from './tables/tables';
import { createTargets } from './targets';
import { createVerify } from './verify/service';
import { createWorkers } from './workers';

export type Services = Awaited<ReturnType<typeof createServices>>;

/** Everything that the APIs are adapters over. `url` is the address that people use. */
export async function createServices(settings: Settings, url: string, log: Logger) {
  const { dataDir } = settings;
  const [db, sandbox] = await Promise.all([openDatabase(settings), createSandbox(settings)]);
  const base = {
    settings,
    url,
    log,
    db,
    events: createEvents(),
    keys: loadKeys(dataDir),
    confinement: sandbox.confinement,
  };

  const access = { ...base, policy: createPolicy(base), auth: createAuth(base) };
  const publicLinks = createPublicLinks(access);
  const secrets = createSecrets(access);
  const identify = createIdentify({ ...access, publicLinks });
  const projects = createProjects(access);

  const store = createDocumentStore(base);
  const collab = createCollab({ store: store.texts, log });
  const documents = { ...access, store, collab, blobs: createBlobs(dataDir) };
  base.events.on('access', () => {
    collab
      .recheckAccess()
      .catch((error: unknown) => log.error({ err: error }, 'could not recheck open documents'));
  });

  const workers = await createWorkers({ ...base, workspacesDir: join(dataDir, 'workspaces'), sandbox });
  const running = {
    ...documents,
    runner: workers.runner,
    targets: createTargets({ ...access, identify, projects }),
    secrets,
    params: createParams(documents),
    models: createModels(base),
    conversations: createConversations(base),
  };
  const runs = await createRuns(running);
  const assistant = createAssistant({ ...running, runs });
  const clock = await startClock({ ...running, runs });
  const verify = createVerify({ ...running, runs });
  const converter = createConverter();
  const tables = createTables();
  const retention = startRetention(running, dataDir);

  return {
    ...running,
    runs,
    assistant,
    clock,
    verify,
    converter,
    tables,
    workers,
    publicLinks,
    identify,
    accounts: createAccounts(access),
    projects,
    shares: createShares(access),
    invitations: createInvitations(access),
    search: createSearch(access),
    treeChanges: createTreeChanges(documents),

    async close(): Promise<void> {
      tables.close();
      converter.close();
      await retention.close();
      await Promise.all([clock.close(), verify.close(), runs.close(), assistant.close()]);
      await collab.close();
      await workers.close();
      await sandbox.close();
      await db.$disconnect();
    },
  };
}
