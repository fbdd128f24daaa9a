import { execFile } from 'node:child_process';
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { expect, onTestFinished, test } from 'vitest';
import { stringify } from 'yaml';
import { packagePath } from '@/server/package-root';
import { startStandIn } from './stand-in';

test("`damogran run` uses the environment's model, and remembers a conversation", async () => {
  const model = await startStandIn('anthropic');
  const root = mkdtempSync(join(tmpdir(), 'damogran-models-'));
  onTestFinished(() => {
    model.close();
    rmSync(root, { recursive: true });
  });
  mkdirSync(join(root, '_recipes'));
  writeFileSync(join(root, '_recipes/mine.yaml'), 'promptPrefix: From a file');

  async function run(...tasks: object[]) {
    const file = join(root, 'a.compose.yaml');
    writeFileSync(file, stringify({ workspace: { name: 'work' }, session: { recipe: 'mine' }, tasks }));
    const args = [
      '--import',
      'tsx',
      packagePath('server/cli/main.ts'),
      'run',
      file,
      '--root',
      root,
      '--json',
    ];
    const env = { ...process.env, ...model.env, DAMOGRAN_DATA: join(root, 'data') };
    return JSON.parse((await promisify(execFile)(process.execPath, args, { env })).stdout);
  }

  model.says(({ messages }) => `Heard ${messages.length}`);
  await run({ type: 'agent', prompt: 'One' });
  const { tasks } = await run(
    { type: 'spawn', prompt: 'Apart', wait: true, output: 'reply.md' },
    { type: 'exec', command: 'cat reply.md' },
    { type: 'agent', prompt: 'Two' },
  );
  expect(tasks[1].log).toBe('Heard 1');
  expect(model.last('user')).toEqual(['One', 'Two']);
  expect(model.heard[0]!.system).toMatch(/^From a file/);
});
