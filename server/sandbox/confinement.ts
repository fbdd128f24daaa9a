import { join } from 'node:path';
import { messageOf } from '@/lib/errors';
import { type Site, startBox } from './box';
import { createWorkspace } from './files';
import { follow } from './follow';
import { readOnlyMounts } from './mounts';
import type { Confinement, SandboxSettings } from './types';
import { bubblewrap, type OpenEntrance } from './walls';

/** Finds out by starting a box just as a task would. */
export async function tryConfinement(
  settings: SandboxSettings,
  site: Omit<Site, 'walls'>,
  openEntrance?: OpenEntrance,
): Promise<Confinement> {
  if (settings.sandbox === 'off') return { mode: 'off' };
  if (process.platform !== 'linux') return { mode: 'unavailable', reason: 'The sandbox needs Linux.' };
  try {
    const workspace = join(site.runtime, 'trial');
    await createWorkspace(workspace);
    const walls = bubblewrap(readOnlyMounts([], []), openEntrance);
    const box = await startBox({ ...site, walls }, workspace, () => ({
      argv: ['true'],
      env: { PATH: '/usr/bin:/bin', SYSTEM_PATH: '/usr/bin:/bin' },
    }));
    const { code, lastOutput } = await follow(box);
    await box.dispose();
    if (code === 0) return { mode: 'on' };
    return { mode: 'unavailable', reason: `bubblewrap cannot start on this machine: ${lastOutput.trim()}` };
  } catch (error) {
    return { mode: 'unavailable', reason: messageOf(error) };
  }
}
