import { z } from 'zod';
import { type Heard, type Protocol, pieces } from './protocol';

const textBlock = z.object({ type: z.literal('text'), text: z.string().regex(/\S/) });
const block = z.discriminatedUnion('type', [
  textBlock,
  z.object({ type: z.literal('tool_use'), id: z.string(), name: z.string(), input: z.object({}) }),
  z.object({ type: z.literal('tool_result'), tool_use_id: z.string(), content: z.string() }),
]);

const request = z.object({
  model: z.string(),
  max_tokens: z.int(),
  stream: z.literal(true),
  system: z.array(textBlock).default([]),
  messages: z.array(z.object({ role: z.enum(['user', 'assistant']), content: z.array(block).min(1) })),
  tools: z
    .array(z.object({ name: z.string(), input_schema: z.object({ type: z.literal('object') }) }))
    .default([]),
});

const event = (type: string, fields = {}) =>
  `event: ${type}\ndata: ${JSON.stringify({ type, ...fields })}\n\n`;

/** The Messages API, streamed. */
export const anthropic: Protocol = {
  path: '/v1/messages',
  keyIn: (headers) => (headers['anthropic-version'] ? String(headers['x-api-key']) : undefined),
  error: (message) => ({ type: 'error', error: { type: 'invalid_request_error', message } }),

  read(body) {
    const { system, messages, tools } = request.parse(body);
    const heard: Heard['messages'] = [];
    const open: string[] = [];
    for (const { role, content } of messages) {
      for (const part of content) {
        if (part.type === 'tool_use') open.push(part.id);
        else if (part.type === 'text' ? open.length > 0 : open.shift() !== part.tool_use_id)
          throw new Error('Each tool_use block must be followed by its tool_result.');
        else
          heard.push(part.type === 'text' ? { role, text: part.text } : { role: 'tool', text: part.content });
      }
    }
    return {
      system: system.map(({ text }) => text).join(),
      messages: heard,
      tools: tools.map(({ name }) => name),
    };
  },

  events({ text = '', calls = [], end }, nextId) {
    const message = { id: 'msg_1', type: 'message', role: 'assistant', model: 'stand-in', content: [] };
    const usage = { input_tokens: 1200, output_tokens: 1 };
    const callEvents = calls.flatMap(([name, input], at) => {
      const index = at + 1;
      return [
        event('content_block_start', {
          index,
          content_block: { type: 'tool_use', id: nextId(), name, input: {} },
        }),
        ...pieces(input).map((partial_json) =>
          event('content_block_delta', { index, delta: { type: 'input_json_delta', partial_json } }),
        ),
        event('content_block_stop', { index }),
      ];
    });
    const stop_reason = end === 'length' ? 'max_tokens' : calls.length > 0 ? 'tool_use' : 'end_turn';
    return [
      [
        event('message_start', { message: { ...message, stop_reason: null, stop_sequence: null, usage } }),
        event('content_block_start', { index: 0, content_block: { type: 'text', text: '' } }),
        event('ping'),
        ...pieces(text).map((part) =>
          event('content_block_delta', { index: 0, delta: { type: 'text_delta', text: part } }),
        ),
      ],
      [
        event('content_block_stop', { index: 0 }),
        ...callEvents,
        event('message_delta', { delta: { stop_reason, stop_sequence: null }, usage: { output_tokens: 34 } }),
        event('message_stop'),
      ],
    ];
  },
};
