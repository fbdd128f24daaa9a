import { account, people, tokens } from './account';
import { router } from './base';
import { documents, revisions, trash } from './documents';
import { projects } from './projects';
import { runs } from './runs';
import { invitations, publicLinks, secrets, shares } from './sharing';
import { tables } from './tables';

export const appRouter = router({
  account,
  documents,
  invitations,
  people,
  projects,
  publicLinks,
  revisions,
  runs,
  secrets,
  shares,
  tables,
  tokens,
  trash,
});

export type AppRouter = typeof appRouter;
