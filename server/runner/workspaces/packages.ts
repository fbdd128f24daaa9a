import { limits } from '@/lib/limits';
import { StepFailure } from '../context';
import { createLog } from '../log';
import type { Provisioning } from './types';

/** Runs one program of the provisioning. Its failure is reported with the first line that `cause` matches. */
export async function provisionWith(
  { workspace, request, print }: Provisioning,
  step: string,
  argv: string[],
  cause: RegExp,
): Promise<void> {
  request.observer.step(step);
  const log = createLog();
  const exit = await workspace.sandbox.runCommand({
    workspace: workspace.folder,
    argv,
    deadlineSeconds: limits.provisionSeconds,
    signal: request.signal,
    onOutput(bytes) {
      log.write(bytes);
      print(bytes);
    },
  });
  // Warm interpreters have loaded what was there before.
  await workspace.sandbox.forget(workspace.folder);
  if (exit.status === 'success') return;
  const reason = exit.status === 'failure' ? cause.exec(log.text())?.[1] : undefined;
  throw new StepFailure(exit.status, `${step} failed: ${reason ?? exit.error}`);
}

/** `Pillow` of `Pillow[tests]>=10`, and `@types/node` of `@types/node@20`. */
function nameOf(spec: string): string {
  return (/^@?[\w./-]+/.exec(spec.trim())?.[0] ?? spec).toLowerCase().replace(/[_.]/g, '-');
}

/**
 * Installs what the manifest lists and the workspace lacks. Nothing is removed, since other blocks may share the
 * workspace. The installer is given the whole list, so that a new package cannot move a pinned one.
 */
export async function installPackages(
  provisioning: Provisioning,
  install: string[],
  cause: RegExp,
): Promise<void> {
  const wanted = provisioning.request.manifest.workspace.options.packages ?? [];
  const installed = provisioning.record.packages ?? [];
  const missing = wanted.filter((spec) => !installed.includes(spec));
  if (missing.length === 0) return;
  const names = new Set(wanted.map(nameOf));
  const others = installed.filter((spec) => !names.has(nameOf(spec)));
  // An install that breaks off may have replaced some of the old versions.
  await provisioning.remember({ packages: others });
  await provisionWith(provisioning, `Installing ${missing.join(', ')}`, [...install, '--', ...wanted], cause);
  await provisioning.remember({ packages: [...others, ...wanted] });
}
