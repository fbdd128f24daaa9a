import { readdirSync, readFileSync } from 'node:fs';
import { describe, expect, it, vi } from 'vitest';
import { packagePath } from '@/server/package-root';
import { commandLine, has, scratchFolder, startRunner } from './kit';
import { serve, serveGit, servePackages } from './servers';

const token = 'opensesame';
const scratch = scratchFolder();
const forge = await serveGit(token);
const data = await serve((_, response) => response.end('time,height\n'));
const index = await servePackages({ humanize: ['4.9.0'] });
for (const [name, value] of Object.entries(index.env)) vi.stubEnv(name, value);
const { app } = await startRunner([forge.address, data.address]);

/** Points an example at the servers of this test. */
function localised(text: string, repository: string) {
  return text
    .replaceAll('https://git.example.com/notes.git', repository)
    .replaceAll('https://data.example.com', data.url);
}

function example(name: string, repository = '') {
  const files = readdirSync(packagePath('examples', name)).map((file) => [
    file,
    localised(readFileSync(packagePath('examples', name, file), 'utf8'), repository),
  ]);
  return commandLine(scratch, Object.fromEntries(files), {
    FORGE_TOKEN: token,
    DAMOGRAN_NETWORK_ALLOW: forge.address,
  });
}

describe('examples/', () => {
  it('analyses the CSV file', async () => {
    const { damogran, read } = example('csv-analysis');
    const { blocks } = JSON.parse((await damogran('run', 'sales.workpage.md', '--json')).out);
    expect(blocks).toMatchObject([
      { tasks: [{ outputs: [{ kind: 'records' }] }] },
      { tasks: [{ outputs: [{ kind: 'chart' }] }] },
    ]);
    expect(read('totals.csv')).toBe(
      'shop,revenue\r\nHarbour,4477.50\r\nMarket,2910.00\r\nStation,2759.00\r\n',
    );
  });

  it.skipIf(!has('pdflatex'))('typesets the paper (needs LaTeX)', async () => {
    const { damogran, read } = example('latex-paper');
    const { code, out } = await damogran('run', 'paper.compose.yaml');
    expect([code, /Warning|undefined/.test(out), read('paper.pdf').slice(0, 5)]).toEqual([0, false, '%PDF-']);
  });

  it('makes the git round trip', async () => {
    const { url, git } = forge.repository('private-example', { 'a.md': 'three short words\n' });
    expect((await example('git-round-trip', url).damogran('run', 'report.compose.yaml')).code).toBe(0);
    expect(git('show', 'main:word-counts.txt').trim()).toBe('3 a.md');
  });

  it('walks through state', async () => {
    const { damogran } = example('state');
    await damogran('run', 'state.workpage.md');
    expect((await damogran('run', 'state.workpage.md')).out).toContain(
      'Readings: [10, 20], mean 15\nLap 2\n',
    );
  });
});

describe.each(['manifest', 'state'])('docs/%s.md', (name) => {
  const { url } = forge.repository(`private-${name}`, { 'a.md': '' });
  const text = localised(readFileSync(packagePath('docs', `${name}.md`), 'utf8'), url);
  const { run } = app({ 'fruit.txt': 'pear\napple\n' }, { 'forge-token': token });
  const examples = [...text.matchAll(/^```yaml\n(.*?)^```\n(?:\n```text\n(.*?)^```)?/gms)];

  for (const [number, [, manifest = '', printed = '']] of examples.entries()) {
    const needs = /type: r$/m.test(manifest) ? 'Rscript' : manifest.includes('tex-task') && 'pdflatex';
    it.skipIf(needs && !has(needs))(
      `runs example ${number + 1}${needs ? ` (needs ${needs})` : ''}`,
      async () => {
        const { error, tasks } = await run(manifest);
        const log = tasks.map((task) => task.log).join('');
        expect([error, log.slice(0, printed.length)]).toEqual([undefined, printed]);
      },
    );
  }
});
