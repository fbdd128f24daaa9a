import { account, people, tokens } from './account';
import { router } from './base';
import { documents, revisions, trash } from './documents';
import { projects } from './projects';
import { runs } from './runs';
import { invitations, publicLinks, secrets, shares } from './sharing';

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
  tokens,
  trash,
});

export type AppRouter = typeof appRouter;
