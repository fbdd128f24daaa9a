import { Server } from '@modelcontextprotocol/sdk/server/index.js';
import { WebStandardStreamableHTTPServerTransport } from '@modelcontextprotocol/sdk/server/webStandardStreamableHttp.js';
import { CallToolRequestSchema, ListToolsRequestSchema } from '@modelcontextprotocol/sdk/types.js';
import { z } from 'zod';
import { Refusal } from '@/lib/errors';
import { limits } from '@/lib/limits';
import { version } from '@/package.json';
import type { Actor } from '@/server/access/actor';
import { PAGE_GUIDE, workbookTools } from '@/server/agents/tools';
import type { ToolContext } from '@/server/agents/tools/context';
import { callFrom, resultText, specsOf, type Tools, toolMaker } from '@/server/runner/tool';
import type { Services } from '@/server/services';
import { UNEXPECTED } from './statuses';

const tools: Tools<ToolContext<Services>> = {
  project_list: toolMaker<ToolContext<Services>>()(
    'Lists your projects.',
    z.object({}),
    (_, { deps, actor }) => deps.projects.list(actor),
  ),
  ...workbookTools,
};
const specs = specsOf(tools);

/** The person is not here to ask, and their agent cannot vouch for somebody else's code. */
async function approve(wish: string): Promise<void> {
  throw new Refusal('conflict', `You would ${wish} Run it once in the browser to confirm that.`);
}

export async function answerMcp(services: Services, actor: Actor, request: Request): Promise<Response> {
  const server = new Server(
    { name: 'damogran', version },
    { capabilities: { tools: {} }, instructions: PAGE_GUIDE },
  );
  server.setRequestHandler(ListToolsRequestSchema, () => ({ tools: specs }));
  server.setRequestHandler(CallToolRequestSchema, async ({ params }, { signal }) => {
    try {
      const result = await callFrom(tools, params.name, params.arguments, {
        deps: services,
        actor,
        signal,
        approve,
      });
      return { content: [{ type: 'text', text: resultText(result) }] };
    } catch (error) {
      if (!(error instanceof Refusal)) services.log.error({ err: error, tool: params.name }, 'tool failed');
      return {
        isError: true,
        content: [{ type: 'text', text: error instanceof Refusal ? error.message : UNEXPECTED }],
      };
    }
  });
  const transport = new WebStandardStreamableHTTPServerTransport({
    enableJsonResponse: true,
    maxRequestBodySize: limits.requestBytes,
  });
  await server.connect(transport);
  try {
    return await transport.handleRequest(request);
  } finally {
    await server.close();
  }
}
