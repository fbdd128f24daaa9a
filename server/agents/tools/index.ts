import type { Tools } from '@/server/runner/tool';
import { blockTools } from './blocks';
import type { AgentDeps, ToolContext } from './context';
import { documentTools } from './documents';
import { runTools } from './runs';

/** What the page assistant and MCP clients can do. */
export const workbookTools: Tools<ToolContext<AgentDeps>> = { ...documentTools, ...blockTools, ...runTools };

/** What a model has to know to write a page that runs. */
export const PAGE_GUIDE = `A page (*.workpage.md) is Markdown. Its runnable compose blocks are top-level fences that hold a YAML manifest:

\`\`\`vance-compose-python
workspace:
  name: main
tasks:
  - type: python
    code: |
      open("out.csv", "w").write("a\\n1\\n")
    outputs: [{path: out.csv, as: records}]
\`\`\`

Script blocks hold one task: vance-compose-python, -js and -r (field "code"), -bash (type exec, field "command") and -agent (field "prompt"). A vance-compose block holds any number.
Blocks that name the same workspace share its files. "import: [{from: vance:data.csv, to: data.csv}]" brings a document into it, and "export: [{from: out.csv, to: vance:out.csv}]" stores a file as a document. For packages, give the workspace "type: python" and "options: {packages: [pandas]}".
The server writes $output: and $run:. Leave them alone.`;
