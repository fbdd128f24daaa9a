import { z } from 'zod';
import { cleanFolder } from '@/lib/documents/paths';
import { roles } from '@/lib/documents/types';

export const id = z.string().min(1).max(100);
export const givenParams = z.record(z.string(), z.unknown());
export const role = z.enum(roles);
export const place = z.object({ projectId: id, path: z.string() });
export const documentKey = z.union([place, z.object({ id })]);
/** Without `app`, the whole project. */
export const area = z.object({ projectId: id, app: z.string().transform(cleanFolder).nullish() });

export function describeInvalid(error: z.ZodError): string {
  return error.issues
    .map(({ path, message }) =>
      /\.$/.test(message) || !path.length ? message : `${path.join('.')}: ${message}`,
    )
    .join(' ');
}
