import { account, people, tokens } from './account';
import { assistant, models, processes } from './agents';
import { apps } from './apps';
import { router } from './base';
import { documents, revisions, trash } from './documents';
import { params } from './params';
import { projects } from './projects';
import { runs } from './runs';
import { search } from './search';
import { invitations, publicLinks, secrets, shares } from './sharing';
import { tables } from './tables';

export const appRouter = router({
  account,
  apps,
  assistant,
  documents,
  invitations,
  models,
  params,
  people,
  processes,
  projects,
  publicLinks,
  revisions,
  runs,
  search,
  secrets,
  shares,
  tables,
  tokens,
  trash,
});

export type AppRouter = typeof appRouter;
