import { account, people, tokens } from './account';
import { assistant, models, processes } from './agents';
import { history, variables, workspaces } from './analysis';
import { apps } from './apps';
import { router } from './base';
import { documents, revisions, trash } from './documents';
import { params } from './params';
import { projects } from './projects';
import { runs } from './runs';
import { schedules } from './schedules';
import { search } from './search';
import { invitations, publicLinks, secrets, shares } from './sharing';
import { tables } from './tables';
import { targets } from './targets';
import { verify } from './verify';

export const appRouter = router({
  account,
  apps,
  assistant,
  documents,
  history,
  invitations,
  models,
  params,
  people,
  processes,
  projects,
  publicLinks,
  revisions,
  runs,
  schedules,
  search,
  secrets,
  shares,
  tables,
  targets,
  tokens,
  trash,
  variables,
  verify,
  workspaces,
});

export type AppRouter = typeof appRouter;
