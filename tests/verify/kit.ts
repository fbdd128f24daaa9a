import type { PageVerdict } from '@/lib/verify/types';
import type { Client } from '../client';

/** A page's verified runs, as a program sees them. */
export function verifying(client: Client, path: string) {
  const key = { projectId: client.projectId, path };
  const query = new URLSearchParams(key);
  return {
    key,
    run: (more = {}): Promise<PageVerdict> => client.json('POST', '/verify', { ...key, ...more }),
    check: (): Promise<PageVerdict> => client.json('GET', `/verify?${query}`),
    record: () => client.json('GET', `/verify/record?${query}`),
  };
}
