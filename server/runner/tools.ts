import { z } from 'zod';
import { limits } from '@/lib/limits';
import { listFiles, readText, writeWorkspaceFile } from '@/server/sandbox/files';
import { createLog } from './log';
import type { BackendJob, LocalWorkspace } from './targets/types';
import { callFrom, type Tools, toolMaker } from './tool';

export interface ToolContext extends LocalWorkspace {
  job: BackendJob;
}

const tool = toolMaker<ToolContext>();

const path = z.string().describe('Relative to the workspace.');

/** What a session may do in its workspace. */
export const workspaceTools: Tools<ToolContext> = {
  file_read: tool('Reads a text file.', z.object({ path }), (input, { folder }) =>
    readText(folder, input.path, limits.toolFileBytes),
  ),
  file_write: tool(
    'Writes a text file, and makes its folders.',
    z.object({ path, content: z.string() }),
    async (input, { folder }) => {
      await writeWorkspaceFile(folder, input.path, input.content);
      return { path: input.path, size: Buffer.byteLength(input.content) };
    },
  ),
  file_list: tool('Lists a folder.', z.object({ path: path.default('.') }), (input, { folder }) =>
    listFiles(folder, input.path),
  ),
  exec_run: tool(
    'Runs a bash command.',
    z.object({ command: z.string() }),
    async (input, { folder, sandbox, job }) => {
      const log = createLog();
      const script = { ...job, workspace: folder, code: input.command, onOutput: log.write };
      const { status, error } = await sandbox.runScript({ ...script, language: 'bash' });
      return { status, output: log.text(), error };
    },
  ),
};

export function callTool(name: string, input: unknown, context: ToolContext): Promise<unknown> {
  return callFrom(workspaceTools, name, input, context);
}
