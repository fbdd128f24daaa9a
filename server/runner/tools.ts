import { z } from 'zod';
import { Refusal } from '@/lib/errors';
import { limits } from '@/lib/limits';
import { listFiles, readText, writeWorkspaceFile } from '@/server/sandbox/files';
import { createLog } from './log';
import type { BackendJob, LocalWorkspace } from './targets/types';

export interface ToolContext extends LocalWorkspace {
  job: BackendJob;
}

export interface WorkspaceTool {
  description: string;
  input: z.ZodObject;
  call(input: unknown, context: ToolContext): Promise<unknown>;
}

function tool<Input extends z.ZodObject>(
  description: string,
  input: Input,
  call: (input: z.output<Input>, context: ToolContext) => Promise<unknown>,
): WorkspaceTool {
  return {
    description,
    input,
    async call(given, context) {
      const parsed = input.safeParse(given ?? {});
      if (!parsed.success) throw new Refusal('bad_input', z.prettifyError(parsed.error));
      return call(parsed.data, context);
    },
  };
}

const path = z.string().describe('Relative to the workspace.');

/** What a session may do in its workspace. */
export const workspaceTools: Record<string, WorkspaceTool> = {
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

export async function callTool(name: string, input: unknown, context: ToolContext): Promise<unknown> {
  const found = Object.hasOwn(workspaceTools, name) ? workspaceTools[name] : undefined;
  if (!found) {
    throw new Refusal(
      'not_found',
      `There is no tool "${name}". Use one of: ${Object.keys(workspaceTools).join(', ')}.`,
    );
  }
  return found.call(input, context);
}
