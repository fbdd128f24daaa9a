import { limits } from '@/lib/limits';
import { listFiles } from '@/server/sandbox/files';
import { runCode } from './code';
import { localWorkspace, type TaskHandler } from './types';

/** The top-level files that could be shown, each with something that changes when it is written. */
async function stampsIn(folder: string): Promise<Map<string, string>> {
  const files = (await listFiles(folder)).filter(
    ({ type, name }) => type === 'file' && !/^\.|\p{Cc}/u.test(name),
  );
  return new Map(files.map(({ name, size, modifiedAt }) => [name, `${size} ${modifiedAt}`]));
}

export const rTask: TaskHandler<'r'> = async (task, context) => {
  const { folder } = localWorkspace(context);
  const before = await stampsIn(folder);
  const end = await runCode(task, context);
  if (end.status !== 'success') return end;
  const written = [...(await stampsIn(folder))].filter(([name, stamp]) => before.get(name) !== stamp);
  if (written.length > limits.foundOutputs) {
    context.print(`\n[${written.length} files were written; the first ${limits.foundOutputs} are shown]\n`);
  }
  return { ...end, found: written.slice(0, limits.foundOutputs).map(([name]) => name) };
};
