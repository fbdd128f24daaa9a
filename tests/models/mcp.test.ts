import { Client } from '@modelcontextprotocol/sdk/client/index.js';
import { StreamableHTTPClientTransport } from '@modelcontextprotocol/sdk/client/streamableHttp.js';
import { expect, onTestFinished, test } from 'vitest';
import { workbookTools } from '@/server/agents/tools';
import { PASSWORD } from '../client';
import { block, manifest, page } from '../pages';
import { useModelServer } from './setup';

const scene = useModelServer();
const path = 'app/page.workpage.md';

async function connect({ headers, projectId }: { headers: Record<string, string>; projectId?: string }) {
  const client = new Client({ name: 'test', version: '1' });
  await client.connect(
    new StreamableHTTPClientTransport(new URL('/mcp', scene.server.url), { requestInit: { headers } }),
  );
  onTestFinished(() => client.close());
  async function use(name: string, input = {}) {
    const { content, isError } = await client.callTool({ name, arguments: { projectId, ...input } });
    const { text } = (content as { text: string }[])[0]!;
    if (isError) throw new Error(text);
    return text;
  }
  return { client, use };
}

test('a client writes a page, runs a block and reads its output', async () => {
  const { client, use } = await connect(scene.owner);
  const { tools } = await client.listTools();
  expect(tools.map(({ name }) => name)).toEqual(['project_list', ...Object.keys(workbookTools)]);
  expect(await use('project_list')).toContain(scene.owner.projectId);

  const content = page(
    '# Sums',
    block('python', 'open("sum.txt", "w").write(str(6 * 7))', { task: { output: 'sum.txt' } }),
  );
  await use('doc_write', { path, content });
  const { runId, success } = JSON.parse(await use('compose_block_run', { path }));
  expect(success).toBe(true);
  expect(await use('compose_output_read', { runId, path: 'sum.txt' })).toBe('[sum.txt; complete]\n42');
  expect(await use('doc_read', { path })).toContain('uri: vance-workspace:/work/sum.txt');
  expect(JSON.parse(await use('compose_status', { runId })).status).toBe('success');
});

test('a write never replaces what the writer has not seen, and keeps line ends', async () => {
  const { use } = await connect(scene.owner);
  const notes = { path: 'app/notes.txt' };
  await scene.owner.write(notes.path, 'one\r\ntwo\r\ntwo\r\n');
  const version = /version (\w+)/.exec(await use('doc_read', notes))![1];
  await expect(use('doc_write', { ...notes, content: '' })).rejects.toThrow(/exists/);
  await expect(use('doc_edit', { ...notes, oldText: 'two', newText: '2' })).rejects.toThrow(/more than once/);
  await use('doc_edit', { ...notes, oldText: 'one\ntwo', newText: '1\n$&' });
  await expect(use('doc_write', { ...notes, content: '', version })).rejects.toThrow(/has changed/);
  expect(await scene.owner.read(notes.path)).toBe('1\r\n$&\r\ntwo\r\n');
  expect(await use('doc_read', { ...notes, offset: 3, length: 2 })).toMatch(
    /only characters 3 to 5 of 12\]\n\$&$/,
  );
});

test('a broken block is reported when it is written, and refused as an edit', async () => {
  const { use } = await connect(scene.owner);
  expect(await use('doc_write', { path, content: '```vance-compose\ntasks: []\n```\n' })).toMatch(
    /Block 1: .*workspace/,
  );
  await expect(use('compose_block_edit', { path, manifest: 'a: [' })).rejects.toThrow(/Nothing was changed/);
  await use('compose_block_edit', { path, manifest: manifest('bash', "cat <<'E'\n```\nE") });
  expect(JSON.parse(await use('compose_block_run', { path })).tasks[0].log).toBe('```\n');
});

test("tools have the token's rights", async () => {
  await scene.owner.write(path, page(block('bash', 'echo hi')));
  await scene.owner.write('private.txt', '');
  const { use } = await connect(await scene.join('runner'));
  expect(await use('compose_block_run', { path })).toContain('"success":true');
  await expect(use('compose_block_edit', { path, script: 'id' })).rejects.toThrow(/editor role/);
  await expect(
    use('compose_run', { composeYaml: manifest('bash', 'id'), composeBasePath: 'app' }),
  ).rejects.toThrow(/editor role/);
  await expect(use('doc_read', { path: 'private.txt' })).rejects.toThrow(/not shared/);
  expect(await use('doc_list')).not.toContain('private');
});

test("a client cannot confirm somebody else's block", async () => {
  const editor = await scene.join('editor');
  await editor.write(path, page(block('bash', ':', { import: [{ from: 'vance:/private.txt', to: 'p' }] })));
  const { use } = await connect(scene.owner);
  await expect(use('compose_block_run', { path })).rejects.toThrow(
    /other changed. It reads private.txt. Run it once in the browser/,
  );
});

test('only an API token lets a client in', async () => {
  const signIn = await fetch(`${scene.server.url}/api/auth/sign-in/email`, {
    method: 'POST',
    headers: { 'content-type': 'application/json', origin: scene.server.url },
    body: JSON.stringify({ email: scene.owner.email, password: PASSWORD }),
  });
  const cookie = signIn.headers.getSetCookie()[0]!.split(';')[0]!;
  for (const headers of [{}, { authorization: 'Bearer wrong' }, { cookie }] as Record<string, string>[])
    await expect(connect({ headers })).rejects.toMatchObject({ code: 401 });
});
