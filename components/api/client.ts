import { httpBatchLink, splitLink, TRPCClientError } from '@trpc/client';
import { createTRPCReact } from '@trpc/react-query';
import type { inferRouterInputs, inferRouterOutputs } from '@trpc/server';
import type { AppRouter } from '@/server/api/trpc/root';
import { socketLink } from './socket-link';

export type Inputs = inferRouterInputs<AppRouter>;
export type Outputs = inferRouterOutputs<AppRouter>;

/** Hooks, inside <ApiProvider>. */
export const trpc = createTRPCReact<AppRouter>();

const PATH = '/api/trpc';

/** Plain calls, from anywhere. Held polls, runs, and whatever may wait for a workspace go over one socket, and so hold up no batch. */
export const api = trpc.createClient({
  links: [
    splitLink({
      condition: ({ path }) => path.endsWith('.watch') || /^(runs|variables|verify|workspaces)\./.test(path),
      true: socketLink(PATH),
      false: httpBatchLink({ url: PATH, maxURLLength: 4000 }),
    }),
  ],
});

/** The server's reason for declining, such as NOT_FOUND. Undefined when it failed or could not be reached. */
export function refusalCode(error: unknown): string | undefined {
  const data = error instanceof TRPCClientError ? (error as TRPCClientError<AppRouter>).data : undefined;
  return data && data.httpStatus < 500 ? data.code : undefined;
}
