import { expect, onTestFinished, test } from 'vitest';
import { limits } from '@/lib/limits';
import { manifest } from '../pages';
import { startServerProcess } from '../server-process';

test("past a person's unfinished runs, the next is refused, and others still run", async () => {
  const server = await startServerProcess();
  onTestFinished(() => server.close());
  const [busy, other] = [await server.addPerson('busy', true), await server.addPerson('other')];
  const start = () => busy.runYaml(manifest('bash', 'sleep 600'), { waitSeconds: 0 });
  const runs = await Promise.all(Array.from({ length: limits.activeRunsPerPerson }, start));

  await expect(start()).rejects.toThrow('500 unfinished runs');
  expect(await other.runYaml(manifest('bash', 'true'))).toMatchObject({ status: 'success' });
  await busy.cancel(runs.at(-1).runId);
  await expect.poll(start).toMatchObject({ running: true });
});
