import { expect, it, vi } from 'vitest';
import { code, exec, startRunner } from './kit';
import { servePackages } from './servers';

const server = await servePackages({ damogranoak: ['1.0.0', '2.0.0'], damogranelm: ['1.0.0'] });
for (const [name, value] of Object.entries(server.env)) vi.stubEnv(name, value);
const { app } = await startRunner();
const typed = (type: string, ...packages: string[]) => ({
  workspace: { name: 'w', type, options: { packages } },
});

it('installs Python packages, then only the difference, and recovers from a failure', async () => {
  const { run, printed, seen } = app();
  const version = code('python', 'import damogranoak\nprint(damogranoak.version)');
  expect(await printed({ ...typed('python', 'damogranoak==1.0.0'), ...version })).toBe('1.0.0');
  expect(seen.tail).toContain('damogranoak');
  await printed({ ...typed('python', 'damogranoak==1.0.0'), ...exec('touch kept') });
  expect((await run(typed('python', 'damogranoak==3'))).error).toMatch(
    /Installing damogranoak==3 failed: .*(satisfies|solution)/,
  );
  expect(await printed({ ...typed('python', 'damogranoak==2.0.0'), ...version })).toBe('2.0.0');
  expect(await printed({ ...typed('python', 'damogranoak==1.0.0'), ...version })).toBe('1.0.0');
  await printed(typed('python', 'damogranoak==1.0.0', 'damogranelm'));
  expect(
    seen.steps
      .filter((step) => step.startsWith('Installing'))
      .join()
      .replaceAll('Installing damogran', ''),
  ).toBe('oak==1.0.0,oak==3,oak==2.0.0,oak==1.0.0,elm');
  expect(await printed(exec('ls; pip freeze'))).toBe('kept\ndamogranelm==1.0.0\ndamogranoak==1.0.0');
}, 180_000);

it('installs Node packages, and again when they were removed', async () => {
  const { run, printed } = app();
  const manifest = {
    ...typed('node', 'damogranoak@1.0.0'),
    ...code('js', 'console.log(require("damogranoak").version)'),
  };
  expect((await run(typed('node', 'damogranash'))).error).toMatch(/Installing damogranash failed: 404/);
  expect(await printed(manifest)).toBe('1.0.0');
  await printed(exec('rm -r node_modules'));
  expect(await printed(manifest)).toBe('1.0.0');
}, 180_000);
