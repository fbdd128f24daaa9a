import { z } from 'zod';
import { isWorkspaceName } from '@/lib/manifest/uri';

export const TARGETS_PATH = '/api/targets';

export const offerShape = z.object({
  version: z.string().max(100),
  hostname: z.string().max(300),
  dir: z.string().max(5000),
  daemon: z.string().refine(isWorkspaceName).optional(),
  project: z.string().max(300).optional(),
});

export type Offer = z.output<typeof offerShape>;

/** What a machine can ask of the server. */
export interface TargetDesk {
  /** Gives the name of whom it now serves: a person, or a project. */
  join(offer: Offer): Promise<string>;
}
