import type { RefusalCode } from '@/lib/errors';

export const statuses = {
  bad_input: { http: 400, trpc: 'BAD_REQUEST' },
  unauthenticated: { http: 401, trpc: 'UNAUTHORIZED' },
  forbidden: { http: 403, trpc: 'FORBIDDEN' },
  not_found: { http: 404, trpc: 'NOT_FOUND' },
  conflict: { http: 409, trpc: 'CONFLICT' },
  stale: { http: 412, trpc: 'PRECONDITION_FAILED' },
  too_large: { http: 413, trpc: 'PAYLOAD_TOO_LARGE' },
  precondition_required: { http: 428, trpc: 'PRECONDITION_REQUIRED' },
  too_many: { http: 429, trpc: 'TOO_MANY_REQUESTS' },
} as const satisfies Record<RefusalCode, { http: number; trpc: string }>;

export const UNEXPECTED = 'The server could not do this. Its log says why.';
