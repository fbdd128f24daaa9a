import { execFileSync, spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { createServer, type RequestListener } from 'node:http';
import type { AddressInfo } from 'node:net';
import { join } from 'node:path';
import { buffer } from 'node:stream/consumers';
import { afterAll } from 'vitest';
import { scratchFolder } from './kit';

export async function serve(listener: RequestListener) {
  const server = createServer(listener).listen(0, '127.0.0.1');
  await once(server, 'listening');
  afterAll(() => void server.close().closeAllConnections());
  const address = `127.0.0.1:${(server.address() as AddressInfo).port}`;
  return { address, url: `http://${address}` };
}

/** Git over HTTP. Repositories whose name starts with `private` ask for `password`. */
export async function serveGit(password: string) {
  const root = scratchFolder();
  const server = await serve(async (request, response) => {
    const { pathname, search } = new URL(request.url!, 'http://localhost');
    const given = Buffer.from(request.headers.authorization?.slice(6) ?? '', 'base64').toString();
    if (pathname.startsWith('/private') && !given.endsWith(`:${password}`)) {
      return response.writeHead(401, { 'www-authenticate': 'Basic realm="git"' }).end();
    }
    const backend = spawn('git', ['http-backend'], {
      stdio: ['pipe', 'pipe', 'ignore'],
      env: {
        PATH: process.env.PATH,
        GIT_PROJECT_ROOT: root,
        GIT_HTTP_EXPORT_ALL: '1',
        REMOTE_USER: 'editor',
        REQUEST_METHOD: request.method,
        PATH_INFO: pathname,
        QUERY_STRING: search.slice(1),
        CONTENT_TYPE: request.headers['content-type'],
        HTTP_CONTENT_ENCODING: request.headers['content-encoding'],
      },
    });
    request.pipe(backend.stdin.on('error', () => {}));
    const answer = await buffer(backend.stdout);
    const split = answer.indexOf('\r\n\r\n');
    const headers = Object.fromEntries(
      answer
        .toString('utf8', 0, split)
        .split('\r\n')
        .map((line) => line.split(': ')),
    );
    response.writeHead(Number.parseInt(headers.Status ?? '200', 10), headers).end(answer.subarray(split + 4));
  });

  function repository(name: string, files?: Record<string, string>) {
    const [bare, tree] = [join(root, name), join(root, `${name}-tree`)];
    const identity = ['-c', 'user.name=Editor', '-c', 'user.email=editor@example.com'];
    const git = (...args: string[]) =>
      execFileSync('git', [...identity, '--git-dir', bare, ...args], {
        encoding: 'utf8',
        stdio: 'pipe',
      }).trimEnd();
    mkdirSync(tree);
    git('init', '--bare', '--initial-branch=main');
    function commit(changes: Record<string, string>) {
      if (git('branch', '--list', 'main')) git('--work-tree', tree, 'reset', '--hard');
      for (const [path, content] of Object.entries(changes)) writeFileSync(join(tree, path), content);
      git('--work-tree', tree, 'add', '--all');
      git('--work-tree', tree, 'commit', '--message', 'Change');
    }
    if (files) commit(files);
    return { url: `${server.url}/${name}`, git, commit };
  }

  return { ...server, repository };
}

const makeWheel = `
import sys, zipfile
file, name, version = sys.argv[1:]
info = f"{name}-{version}.dist-info"
with zipfile.ZipFile(file, "w") as wheel:
    wheel.writestr(f"{name}.py", f"version = '{version}'")
    wheel.writestr(f"{info}/METADATA", f"Metadata-Version: 2.1\\nName: {name}\\nVersion: {version}\\n")
    wheel.writestr(f"{info}/WHEEL", "Wheel-Version: 1.0\\nRoot-Is-Purelib: true\\nTag: py3-none-any\\n")
    wheel.writestr(f"{info}/RECORD", f"{name}.py,,\\n{info}/METADATA,,\\n{info}/WHEEL,,\\n{info}/RECORD,,\\n")
`;

/** A Python index under /simple and an npm registry under /npm. Each package exports its version. */
export async function servePackages(packages: Record<string, string[]>) {
  const root = scratchFolder();
  const downloads: string[] = [];
  const server = await serve((request, response) => {
    const [, area, name = '', version = '', file = ''] = request.url!.split('/');
    const versions = packages[name];
    if (!versions) return response.writeHead(404).end();
    if (area === 'simple') {
      const links = versions.map(
        (v) => `<a href="/files/${name}/${v}/${name}-${v}-py3-none-any.whl">${v}</a>`,
      );
      return response.writeHead(200, { 'content-type': 'text/html' }).end(links.join('\n'));
    }
    if (area === 'npm') {
      const entry = (v: string) => ({
        name,
        version: v,
        dist: { tarball: `${server.url}/files/${name}/${v}/${name}-${v}.tgz` },
      });
      const all = Object.fromEntries(versions.map((v) => [v, entry(v)]));
      return response.end(JSON.stringify({ name, 'dist-tags': { latest: versions.at(-1) }, versions: all }));
    }
    downloads.push(file);
    if (file.endsWith('.whl')) execFileSync('python3', ['-c', makeWheel, join(root, file), name, version]);
    else {
      mkdirSync(join(root, 'package'), { recursive: true });
      writeFileSync(join(root, 'package/package.json'), JSON.stringify({ name, version }));
      writeFileSync(join(root, 'package/index.js'), `exports.version = '${version}';`);
      execFileSync('tar', ['-czf', file, 'package'], { cwd: root });
    }
    response.end(readFileSync(join(root, file)));
  });
  const env = { PIP_INDEX_URL: `${server.url}/simple`, npm_config_registry: `${server.url}/npm` };
  return { ...server, env, downloads };
}
