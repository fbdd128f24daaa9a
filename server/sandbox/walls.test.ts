import { execFileSync } from 'node:child_process';
import { chmod, mkdir, mkdtemp, writeFile } from 'node:fs/promises';
import { homedir, tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterAll, describe, expect, onTestFinished, test, vi } from 'vitest';
import { limits } from '@/lib/limits';
import { removeWorkspace } from './files';
import { isRunning, testSandbox } from './testing';
import { processLimit } from './walls';

const { workspace, folder, close, confined } = await testSandbox();
afterAll(close);

describe.skipIf(!confined)('a working sandbox', () => {
  test('runs tasks without privileges, with limits and a read-only system', async () => {
    const { run } = await workspace();
    expect((await run('bash', 'grep CapEff /proc/self/status; id -u')).shown).toMatch(/^CapEff:\s+0+\n[1-9]/);
    expect(
      (
        await run(
          'bash',
          'for d in / /usr /etc /proc/sys/kernel/hostname /run/damogran/drivers; do test -w $d && echo $d; done',
        )
      ).shown,
    ).toBe('');
    const [processes, data, size] = (await run('bash', 'ulimit -u; ulimit -d; ulimit -f')).shown
      .split('\n')
      .map(Number);
    expect(processes).toBeLessThanOrEqual(processLimit());
    expect(data! * 1024).toBeLessThanOrEqual(limits.taskMemoryBytes);
    expect(size! * 1024).toBeLessThanOrEqual(limits.taskFileBytes);
  });

  test("shows no other workspace, and nothing of the server's environment or files", async () => {
    const { run } = await workspace();
    const paths = [folder, import.meta.dirname, join(homedir(), '.bashrc'), '/etc/shadow', '/etc/pip.conf'];
    expect((await run('bash', `for p in ${paths.join(' ')}; do test -e $p && echo $p; done`)).shown).toBe('');
    const { shown } = await run('bash', 'cat /proc/*/environ');
    expect(shown).toContain('PATH=');
    expect(shown).not.toContain('VITEST');
  });

  test("hides the data folder and the home folder inside an interpreter's prefix", async () => {
    const prefix = await mkdtemp(join(tmpdir(), 'prefix-test-'));
    onTestFinished(() => removeWorkspace(prefix));
    await chmod(prefix, 0o755);
    execFileSync(process.env.DAMOGRAN_PYTHON || 'python3', ['-m', 'venv', '--without-pip', prefix]);
    for (const name of ['lib/data', 'lib/home', 'lib/other']) {
      await mkdir(join(prefix, name));
      await writeFile(join(prefix, name, 'file'), name);
    }
    vi.stubEnv('HOME', join(prefix, 'lib/home'));
    onTestFinished(() => void vi.unstubAllEnvs());
    const own = await testSandbox({ python: join(prefix, 'bin/python'), dataDir: join(prefix, 'lib/data') });
    onTestFinished(own.close);
    const { run } = await own.workspace();
    expect((await run('bash', `cat ${prefix}/lib/*/file`)).shown).toBe('lib/other');
    expect((await run('python', 'import sys; print(sys.prefix)')).shown).toBe(`${prefix}\n`);
  });

  test('ends processes that left their session, before the run returns', async () => {
    const { run, runAndStop } = await workspace();
    const sleep = `sleep ${2000 + Math.random()}`;
    await run('bash', `setsid ${sleep} & sleep 0.05`);
    await run('python', `import subprocess; subprocess.Popen("${sleep}".split(), start_new_session=True)`);
    await runAndStop('bash', `setsid ${sleep} & sleep 0.05; echo started; wait`);
    expect(isRunning(sleep)).toBe(false);
  });
});
