import { z } from 'zod';
import { type Protocol, pieces } from './protocol';

const toolCall = z.object({
  id: z.string(),
  type: z.literal('function'),
  function: z.object({ name: z.string(), arguments: z.string() }),
});

const request = z.object({
  model: z.string(),
  stream: z.literal(true),
  messages: z.array(
    z.discriminatedUnion('role', [
      z.object({ role: z.enum(['system', 'user']), content: z.string() }),
      z.object({
        role: z.literal('assistant'),
        content: z.string().nullish(),
        tool_calls: z.array(toolCall).optional(),
      }),
      z.object({ role: z.literal('tool'), content: z.string(), tool_call_id: z.string() }),
    ]),
  ),
  tools: z
    .array(
      z.object({
        type: z.literal('function'),
        function: z.object({ name: z.string(), parameters: z.object({ type: z.literal('object') }) }),
      }),
    )
    .min(1)
    .optional(),
});

const event = (fields: object) =>
  `data: ${JSON.stringify({ id: 'chatcmpl-1', object: 'chat.completion.chunk', created: 1, model: 'stand-in', ...fields })}\n\n`;
const chunk = (delta: object, finish_reason: string | null = null) =>
  event({ choices: [{ index: 0, delta, finish_reason }] });

/** Chat Completions, streamed. */
export const openAi: Protocol = {
  path: '/v1/chat/completions',
  keyIn: ({ authorization }) => authorization?.replace('Bearer ', ''),
  error: (message) => ({ error: { message, type: 'invalid_request_error', param: null, code: null } }),

  read(body) {
    const { messages, tools = [] } = request.parse(body);
    let open: string[] = [];
    for (const message of messages) {
      if (message.role === 'tool' ? open.shift() !== message.tool_call_id : open.length > 0)
        throw new Error('Each tool call must be followed by its result.');
      if (message.role === 'assistant') open = message.tool_calls?.map(({ id }) => id) ?? [];
    }
    return {
      system: messages.find(({ role }) => role === 'system')?.content ?? '',
      messages: messages.flatMap(({ role, content }) =>
        role === 'system' ? [] : { role, text: content ?? '' },
      ),
      tools: tools.map((tool) => tool.function.name),
    };
  },

  events({ text = '', calls = [], end }, nextId) {
    const callChunks = calls.flatMap(([name, input], index) => [
      chunk({ tool_calls: [{ index, id: nextId(), type: 'function', function: { name, arguments: '' } }] }),
      ...pieces(input).map((part) => chunk({ tool_calls: [{ index, function: { arguments: part } }] })),
    ]);
    return [
      [chunk({ role: 'assistant', content: '' }), ...pieces(text).map((content) => chunk({ content }))],
      [
        ...callChunks,
        chunk({}, end === 'length' ? 'length' : calls.length > 0 ? 'tool_calls' : 'stop'),
        event({ choices: [], usage: { prompt_tokens: 1200, completion_tokens: 34, total_tokens: 1234 } }),
        'data: [DONE]\n\n',
      ],
    ];
  },
};
