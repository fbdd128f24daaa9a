import { once } from 'node:events';
import { writeFile } from 'node:fs/promises';
import { createServer, type RequestListener } from 'node:http';
import type { AddressInfo } from 'node:net';
import { afterAll, describe, expect, onTestFinished, test, vi } from 'vitest';
import { testSandbox } from '../testing';
import type { SandboxSettings } from '../types';

async function serve(listener: RequestListener) {
  const server = createServer(listener).unref();
  await once(server.listen(0, '127.0.0.1'), 'listening');
  return `127.0.0.1:${(server.address() as AddressInfo).port}`;
}

let forbiddenVisits = 0;
const forbidden = await serve((_, response) => response.end(String(++forbiddenVisits)));
const allowed = await serve((request, response) => {
  if (request.url === '/away') response.writeHead(302, { location: `http://${forbidden}/` }).end();
  else if (request.url === '/moved') response.writeHead(301, { location: '/' }).end();
  else if (request.method === 'POST') request.pipe(response);
  else response.end('hello');
});

const { sandbox, workspace, folder, close, confined } = await testSandbox({ networkAllow: [allowed] });
const { run } = await workspace();
afterAll(close);

async function another(settings: Partial<SandboxSettings>, env: Record<string, string> = {}) {
  for (const [name, value] of Object.entries(env)) vi.stubEnv(name, value);
  const made = await testSandbox(settings);
  vi.unstubAllEnvs();
  onTestFinished(made.close);
  return { ...made, ...(await made.workspace()) };
}

test('fetch follows redirects, and checks each', async () => {
  expect(await (await sandbox.fetch(`http://${allowed}/moved`)).text()).toBe('hello');
  const { port } = new URL(`http://${forbidden}`);
  for (const address of [
    `${allowed}/away`,
    forbidden,
    `localhost:${port}`,
    `2130706433:${port}`,
    `[::ffff:127.0.0.1]:${port}`,
  ]) {
    await expect(sandbox.fetch(`http://${address}`)).rejects.toThrow(`:${port} to DAMOGRAN_NETWORK_ALLOW`);
  }
  expect(forbiddenVisits).toBe(0);
});

describe.skipIf(!confined)('in a working sandbox', () => {
  test('curl, Python and JavaScript reach a listed address unchanged', async () => {
    expect(
      (
        await run(
          'bash',
          `curl -s ${allowed}; curl -sp ${allowed}; head -c 3000000 /dev/zero | curl -s --data-binary @- ${allowed} | wc -c`,
        )
      ).shown,
    ).toBe('hellohello3000000\n');
    expect(
      (await run('python', `from urllib.request import urlopen\nprint(urlopen("http://${allowed}").read())`))
        .shown,
    ).toBe("b'hello'\n");
    expect((await run('js', `return (await fetch('http://${allowed}')).text()`)).shown).toBe('hello\n');
  });

  test('a blocked request names the setting, and there is no way round the proxy', async () => {
    for (const command of [
      `curl -sf ${forbidden}`,
      `curl -s https://${forbidden}`,
      `curl -sfL ${allowed}/away`,
    ]) {
      expect(await run('bash', command)).toMatchObject({
        status: 'failure',
        shown: expect.stringContaining(`add ${forbidden} to DAMOGRAN_NETWORK_ALLOW`),
      });
    }
    expect((await run('bash', `curl -s --noproxy '*' ${forbidden}`)).status).toBe('failure');
    expect(forbiddenVisits).toBe(0);
  });

  test('a task reaches a server that it started itself', async () => {
    const code = `const server = require('http').createServer((request, response) => response.end(request.url)).listen(8000, '127.0.0.1');
      const { stdout } = await require('util').promisify(require('child_process').exec)('curl -s localhost:8000/a; curl -sp localhost:8000/b');
      server.close(); return stdout`;
    expect((await run('js', code)).shown).toBe('/a/b\n');
  });

  test('the network can be closed, or shared', async () => {
    expect((await (await another({ network: 'none' })).run('bash', `curl -s ${allowed}`)).shown).toMatch(
      'DAMOGRAN_NETWORK is none',
    );
    expect(
      (await (await another({ network: 'host' })).run('bash', `curl -s --noproxy '*' ${allowed}`)).shown,
    ).toBe('hello');
  });
});

test.each(['auto', 'off'] as const)(
  "with the sandbox %s, the operator's proxy is used and its password is not shown",
  async (mode) => {
    const proxy = await serve((request, response) =>
      response.end(`${request.url} ${atob(request.headers['proxy-authorization']!.slice(6))}`),
    );
    const target = '127.0.0.2:8080';
    const own = await another(
      { sandbox: mode, networkAllow: [target] },
      { http_proxy: `http://me:pass%40word@${proxy}`, no_proxy: '' },
    );
    expect((await own.run('bash', `curl -s ${target}/a`)).shown).toBe(`http://${target}/a me:pass@word`);
    expect(await (await own.sandbox.fetch(`http://${target}/b`)).text()).toBe(
      `http://${target}/b me:pass@word`,
    );
    expect((await own.run('bash', 'env')).shown).not.toMatch('pass');
  },
);

test("the operator's package indexes work, and their credentials stay with the server", async () => {
  const index: string = await serve((request, response) => {
    if (![`Basic ${btoa('me:hunter2')}`, 'Bearer hunter2'].includes(request.headers.authorization!))
      response.writeHead(401).end();
    else if (request.url === '/simple/oats/')
      response
        .setHeader('content-type', 'text/html')
        .end(`<a href="http://${index}/oats-1.5-py3-none-any.whl">oats-1.5-py3-none-any.whl</a>`);
    else if (request.url === '/npm/oats')
      response.setHeader('content-type', 'application/json').end(
        JSON.stringify({
          name: 'oats',
          'dist-tags': { latest: '1.0.0' },
          versions: {
            '1.0.0': { name: 'oats', version: '1.0.0', dist: { tarball: `http://${index}/oats.tgz` } },
          },
        }),
      );
    else response.end('archive');
  });
  await writeFile(
    `${folder}/npmrc`,
    `registry=http://${index}/npm/\n//${index}/npm/:_authToken=\${NPM_TOKEN}\n`,
  );
  const settings = {
    PIP_INDEX_URL: `http://me:hunter2@${index}/simple`,
    NPM_CONFIG_USERCONFIG: `${folder}/npmrc`,
    NPM_TOKEN: 'hunter2',
  };
  const own = await another({}, settings);
  expect((await own.run('bash', `curl -s "$(curl -s $PIP_INDEX_URL/oats/ | cut -d'"' -f2)"`)).shown).toBe(
    'archive',
  );
  expect((await own.run('bash', 'curl -s "$(npm view oats dist.tarball)"')).shown).toBe('archive');
  expect((await own.run('bash', 'curl -s -X PUT $NPM_CONFIG_REGISTRY')).shown).toMatch('only read');
  expect((await own.run('bash', 'curl -s $PIP_INDEX_URL/../admin')).shown).toMatch('only read');
  expect((await own.run('bash', 'env')).shown).not.toMatch('hunter2');
});
