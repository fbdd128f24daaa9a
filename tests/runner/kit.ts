import { spawn, spawnSync } from 'node:child_process';
import { createHash, randomUUID } from 'node:crypto';
import { once } from 'node:events';
import { mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { Readable } from 'node:stream';
import { buffer } from 'node:stream/consumers';
import { afterAll } from 'vitest';
import { stringify } from 'yaml';
import { Refusal } from '@/lib/errors';
import { parseManifest } from '@/lib/manifest/parse';
import { packagePath } from '@/server/package-root';
import { createRunner } from '@/server/runner';
import type { RunRequest } from '@/server/runner/types';
import { placeOf } from '@/server/runner/workspaces/record';
import { createSandbox } from '@/server/sandbox';
import { readSettings } from '@/server/settings';

export const has = (program: string) => spawnSync(program, ['--version']).status === 0;

export function scratchFolder() {
  const folder = mkdtempSync(join(tmpdir(), 'damogran-test-'));
  afterAll(() => rmSync(folder, { recursive: true, force: true }));
  return folder;
}

/** A real runner and sandbox. Each `app()` is a scope of its own, with documents and secrets in memory. */
export async function startRunner(networkAllow: string[] = []) {
  const workspacesDir = scratchFolder();
  const sandbox = await createSandbox({ ...readSettings(), networkAllow });
  afterAll(() => sandbox.close());
  const runner = createRunner({ workspacesDir, sandbox });

  function app(files: Record<string, string | Buffer> = {}, secrets: Record<string, string> = {}) {
    const scope = randomUUID();
    const documents = new Map(Object.entries(files).map(([path, content]) => [path, Buffer.from(content)]));
    const kept = new Map<string, Buffer>();
    const seen = { tail: '', steps: [] as string[], starts: 0 };

    function run(manifest: object | string, request: Partial<RunRequest> = {}) {
      const parsed = parseManifest(
        typeof manifest === 'string' ? manifest : stringify({ workspace: { name: 'w' }, ...manifest }),
      );
      if (!parsed.ok) throw new Error(parsed.error.message);
      return runner.run({
        manifest: parsed.manifest,
        scope,
        baseDir: '',
        stateKey: 'page',
        signal: new AbortController().signal,
        host: {
          async readDocument({ path }) {
            if (!documents.has(path)) throw new Refusal('not_found', `There is no document ${path}.`);
            return Readable.from([documents.get(path)]);
          },
          writeDocument: async ({ path }, content) => void documents.set(path, await buffer(content)),
          secret: async (name) => secrets[name],
          async keepOutput(content) {
            const bytes = await buffer(content);
            const hash = createHash('sha256').update(bytes).digest('hex');
            kept.set(hash, bytes);
            return { hash, size: bytes.length };
          },
        },
        observer: {
          started: () => void seen.starts++,
          step: (description) => void seen.steps.push(description),
          output(bytes) {
            seen.tail = (seen.tail + Buffer.from(bytes)).slice(-10_000);
          },
        },
        ...request,
      });
    }

    /** The last task's log, of a run that must succeed. */
    async function printed(manifest: object | string, request?: Partial<RunRequest>) {
      const result = await run(manifest, request);
      if (result.status !== 'success')
        throw new Error(`${result.error}\n${result.log}\n${result.tasks.at(-1)?.log}`);
      return result.tasks.at(-1)?.log.trimEnd();
    }

    const folder = placeOf(workspacesDir, scope, 'w').folder;
    return { run, printed, documents, kept, seen, scope, folder };
  }

  return { app, runner, sandbox };
}

export const exec = (command: string, more: object = {}) => ({ tasks: [{ type: 'exec', command, ...more }] });
export const code = (type: string, code: string, more: object = {}) => ({ tasks: [{ type, code, ...more }] });

/** A folder of files, and the real command line with a data folder of its own. */
export function commandLine(scratch: string, files: Record<string, string | Buffer> = {}, env: object = {}) {
  const home = mkdtempSync(join(scratch, 'user-'));
  const folder = join(home, 'files');
  mkdirSync(folder);
  for (const [path, content] of Object.entries(files)) {
    mkdirSync(dirname(join(folder, path)), { recursive: true });
    writeFileSync(join(folder, path), content);
  }

  function damogran(...args: string[]) {
    const child = spawn(process.execPath, [packagePath('bin/damogran.js'), ...args], {
      cwd: folder,
      env: { ...process.env, DAMOGRAN_DATA: join(home, 'data'), ...env },
    });
    const seen = { out: '', err: '' };
    child.stdout.on('data', (bytes) => {
      seen.out += bytes;
    });
    child.stderr.on('data', (bytes) => {
      seen.err += bytes;
    });
    return Object.assign(
      once(child, 'close').then(([code]) => ({ code, ...seen })),
      { child, seen },
    );
  }

  return { damogran, folder, read: (path: string) => readFileSync(join(folder, path), 'utf8') };
}
