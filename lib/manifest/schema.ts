import { z } from 'zod';
import { paramsField } from '@/lib/params/schema';
import { argument, checked, filled, folderPath } from './fields';
import { stateTypes, taskSchema } from './task-schema';
import { isWorkspaceName } from './uri';

export type { StateType, Task, TaskOf, TaskType } from './task-schema';

const flag = (about: string, byDefault = false) => z.boolean().default(byDefault).describe(about);

const gitOptions = {
  branch: argument.optional().describe('For git: the branch. By default, the one that the repository names.'),
  credentialAlias: filled.optional().describe('For git: the secret that holds a token, or user:password.'),
};

const workspace = z.object({
  name: checked((name) => {
    if (!isWorkspaceName(name)) {
      throw new Error(
        `"${name}" cannot name a workspace. Use up to 60 letters, digits, spaces, ".", "-" or "_".`,
      );
    }
  }).describe('Blocks that give the same name share their files.'),
  type: z
    .enum(['temp', 'python', 'node', 'git', 'ephemeral'])
    .optional()
    .describe(
      'temp is a plain folder; python and node hold packages; git is a clone; ephemeral lasts one run. Without it, a new workspace is temp and an existing one keeps its type.',
    ),
  clear: flag('Start from an empty workspace.'),
  delete: flag('Remove the workspace, and do nothing else.'),
  options: z
    .object({
      packages: z.array(argument).optional().describe('For python and node: the packages to install.'),
      repoUrl: argument.optional().describe('For git: the repository to clone.'),
      ...gitOptions,
    })
    .default({})
    .describe('Settings of the workspace type.'),
  target: z
    .enum(['WORK', 'CLIENT', 'DAEMON'])
    .default('WORK')
    .describe('Where to run: the server, your own connected machine, or the daemon with this name.'),
});

const importEntry = z.object({
  from: filled.describe('A vance:, http:, https: or git: URI.'),
  to: folderPath.describe('Where to put it in the workspace.'),
  ...gitOptions,
});

const exportEntry = z.object({
  from: folderPath.describe('A workspace file, or for git a cloned folder.'),
  to: filled.describe('A vance: or git: URI.'),
  ...gitOptions,
  message: filled.optional().describe('For git: the commit message.'),
  push: flag('For git: push the commit.', true),
});

const stateOperation = z.object({
  type: z.enum(stateTypes).optional().describe('The task type whose state this sets up.'),
  init: flag("Empty this type's state, header and footer."),
  header: z.string().optional().describe('Code that runs before each task of this type.'),
  footer: z.string().optional().describe('Code that runs after each task of this type.'),
  delete: flag("Remove all of this document's state. It stands alone in its entry."),
});

const session = z.object({
  enabled: flag('Set to false to turn the session off.', true),
  name: filled.optional().describe('Runs that give the same name continue one conversation.'),
  recipe: filled.optional().describe('Makes the session an agent with this recipe.'),
  clean: flag('Forget the conversation before the run.'),
});

const fixedOutput = z.object({
  path: filled.describe('The name to show.'),
  uri: filled.describe('Where the file is, as vance-workspace:/workspace/file.'),
  kind: filled.optional().describe('Show it as this kind.'),
  title: z.string().optional().describe('The heading above it.'),
});

export const manifestSchema = z.object({
  title: z.string().optional().describe('Shown above the Run button.'),
  description: z.string().optional().describe('Shown under the title.'),
  showSource: flag('Show this YAML on the page.'),
  autoRun: flag('Set to false to have Run All Until skip this block.', true),
  gate: flag('In a verified run, this block is a check that must pass.'),
  owns: z
    .array(folderPath)
    .default([])
    .describe('In a verified run, the paths to put back if this block, or a gate right after it, fails.'),
  params: paramsField
    .optional()
    .describe(
      'Values that a person sets before a run: "name: default", or a mapping with type, default and more.',
    ),
  workspace: workspace.describe('The folder that the tasks run in.'),
  session: session.optional().describe('Gives js tasks their tools, and agent tasks their conversation.'),
  state: z.array(stateOperation).default([]).describe('Sets up values that last from one run to the next.'),
  import: z.array(importEntry).default([]).describe('Files to bring into the workspace before the tasks.'),
  tasks: z.array(taskSchema).default([]).describe('What to run, in order. The first failure stops the run.'),
  export: z.array(exportEntry).default([]).describe('Files to take out of the workspace after the tasks.'),
  output: z
    .array(fixedOutput)
    .optional()
    .describe('A fixed list of outputs, shown in place of those of a run.'),
});

export type Manifest = z.output<typeof manifestSchema>;
export type WorkspaceSpec = Manifest['workspace'];
export type WorkspaceType = NonNullable<WorkspaceSpec['type']>;
export type ImportEntry = Manifest['import'][number];
export type ExportEntry = Manifest['export'][number];
export type StateOperation = Manifest['state'][number];

/** For the editor's completion and hover help. */
export function manifestJsonSchema(): z.core.JSONSchema.BaseSchema {
  return z.toJSONSchema(manifestSchema, {
    io: 'input',
    target: 'draft-7',
    override: ({ zodSchema, jsonSchema }) => {
      // The parser reads `name: 2024` as text, so the editor must not mark it.
      if (zodSchema instanceof z.ZodString)
        Object.assign(jsonSchema, { type: ['string', 'number', 'boolean'] });
    },
  });
}
