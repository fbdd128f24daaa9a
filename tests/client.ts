import { createTRPCClient, httpLink } from '@trpc/client';
import { API_ROOT, encodePath } from '@/lib/documents/url';
import type { AppRouter } from '@/server/api/trpc/root';

export const PASSWORD = 'correct horse battery';

/** Talks to a server as a program would. `headers` say who is asking. */
export function clientFor(url: string, projectId: string, headers: Record<string, string>) {
  function rest(method: string, path: string, body?: unknown, extra: Record<string, string> = {}) {
    const raw = body === undefined || typeof body === 'string' || body instanceof Uint8Array;
    return fetch(url + API_ROOT + path, {
      method,
      headers: { ...headers, ...extra },
      body: raw ? (body as BodyInit) : JSON.stringify(body),
    });
  }
  async function ok(pending: Promise<Response>) {
    const response = await pending;
    if (!response.ok) throw new Error(`${response.status} ${await response.text()}`);
    return response;
  }
  const trpc = createTRPCClient<AppRouter>({ links: [httpLink({ url: `${url}/api/trpc`, headers })] });
  const documentRoute = (path: string) => `/projects/${projectId}/documents/${encodePath(path)}`;
  const json = async (method: string, path: string, body?: unknown) =>
    (await ok(rest(method, path, body))).json();

  return {
    projectId,
    headers,
    rest,
    json,
    documentRoute,
    trpc,
    /** Opens a document as an editor's tab does. */
    async openTab(path: string) {
      const { connectTab } = await import('./tab');
      const { id } = await trpc.documents.open.query({ projectId, path });
      const tab = connectTab(`${url.replace('http', 'ws')}/collab`, id, { headers });
      await tab.online();
      return tab;
    },
    /** The same person, in another project. */
    in: (otherProjectId: string) => clientFor(url, otherProjectId, headers),
    read: async (path: string) =>
      Buffer.from(await (await ok(rest('GET', documentRoute(path)))).arrayBuffer()).toString(),
    async write(path: string, content: string | Uint8Array) {
      await ok(rest('PUT', documentRoute(path), content, { 'if-match': '*' }));
    },
    share: (email: string, role: string | null, app?: string) =>
      json('PUT', `/projects/${projectId}/shares`, { app, email, role }),
    runYaml: (composeYaml: string, more = {}) =>
      json('POST', '/compose/run', { projectId, composeYaml, ...more }),
    runBlock: (path: string, more = {}) => json('POST', '/compose/block-run', { projectId, path, ...more }),
    getRun: (runId: string) => json('GET', `/compose/run/${runId}?projectId=${projectId}`),
    cancel: (runId: string) => json('POST', `/compose/run/${runId}/cancel?projectId=${projectId}`),
  };
}

export type Client = ReturnType<typeof clientFor>;
