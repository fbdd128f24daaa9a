import { z } from 'zod';
import { Refusal } from '@/lib/errors';

export interface Tool<Context> {
  description: string;
  input: z.ZodObject;
  call(input: unknown, context: Context): Promise<unknown>;
}

export type Tools<Context> = Record<string, Tool<Context>>;

/** A tool as a model or an MCP client is told of it. */
export interface ToolSpec {
  name: string;
  description: string;
  inputSchema: { type: 'object'; [keyword: string]: unknown };
}

/** A call that names no tool, or whose arguments do not fit it. */
export class BadCall extends Refusal {}

/** Gives the function that defines a tool for one kind of context. */
export function toolMaker<Context>() {
  return <Input extends z.ZodObject>(
    description: string,
    input: Input,
    call: (input: z.output<Input>, context: Context) => Promise<unknown>,
  ): Tool<Context> => ({
    description,
    input,
    async call(given, context) {
      const parsed = input.safeParse(given ?? {});
      if (!parsed.success) throw new BadCall('bad_input', z.prettifyError(parsed.error));
      return call(parsed.data, context);
    },
  });
}

export function noSuchTool(name: string, names: string[]): BadCall {
  return new BadCall('not_found', `There is no tool "${name}". Use one of: ${names.join(', ')}.`);
}

export async function callFrom<Context>(
  tools: Tools<Context>,
  name: string,
  input: unknown,
  context: Context,
): Promise<unknown> {
  const found = Object.hasOwn(tools, name) ? tools[name] : undefined;
  if (!found) throw noSuchTool(name, Object.keys(tools));
  return found.call(input, context);
}

export function specsOf<Context>(tools: Tools<Context>): ToolSpec[] {
  return Object.entries(tools).map(([name, { description, input }]) => {
    const { $schema: _, ...schema } = z.toJSONSchema(input, { io: 'input', target: 'draft-7' });
    return { name, description, inputSchema: { ...schema, type: 'object' } };
  });
}

export function resultText(result: unknown): string {
  return typeof result === 'string' ? result : JSON.stringify(result ?? null);
}
