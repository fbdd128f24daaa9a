import type { ModelMessage, ProviderMetadata, StepResult, ToolSet } from 'ai';
import type { Answer, Message, ToolCall } from '@/lib/agents/types';

const seal = (metadata: ProviderMetadata | undefined) => metadata && { sealed: JSON.stringify(metadata) };
const unseal = (sealed: string | undefined): ProviderMetadata | undefined => sealed && JSON.parse(sealed);

function answerToWire({ thoughts = [], text, calls }: Answer): ModelMessage {
  return {
    role: 'assistant',
    content: [
      ...thoughts.map(({ text, sealed }) => ({
        type: 'reasoning' as const,
        text,
        providerOptions: unseal(sealed),
      })),
      ...(text.trim() ? [{ type: 'text' as const, text }] : []),
      ...calls.map(({ id, name, input, sealed }) => ({
        ...{ type: 'tool-call' as const, toolCallId: id, toolName: name, input },
        providerOptions: unseal(sealed),
      })),
    ],
  };
}

export function toWire(messages: Message[]): ModelMessage[] {
  const wire: ModelMessage[] = [];
  for (const message of messages) {
    if (message.role === 'assistant') wire.push(answerToWire(message));
    else if (message.role === 'tool') {
      const output = {
        type: message.failed ? 'error-text' : 'text',
        value: message.text || '(empty)',
      } as const;
      const result = { toolCallId: message.callId, toolName: message.name, output };
      wire.push({ role: 'tool', content: [{ type: 'tool-result', ...result }] });
    } else if (message.role !== 'notice') {
      const parts = [message.role === 'user' && message.context, message.text];
      // A failed turn leaves a question without an answer, and many chat templates refuse two in a row.
      if (wire.at(-1)?.role === 'user') parts.unshift(wire.pop()?.content as string);
      wire.push({ role: 'user', content: parts.filter(Boolean).join('\n\n') });
    }
  }
  return wire;
}

export function answerOf({ text, toolCalls, content, usage }: StepResult<ToolSet>): Answer {
  const calls = toolCalls.map(({ toolCallId: id, toolName: name, input, providerMetadata }): ToolCall => {
    const isObject = typeof input === 'object' && input !== null && !Array.isArray(input);
    return {
      id,
      name,
      ...(isObject ? { input } : { input: {}, malformed: true }),
      ...seal(providerMetadata),
    };
  });
  const thoughts = content.flatMap((part) =>
    part.type === 'reasoning' ? { text: part.text, ...seal(part.providerMetadata) } : [],
  );
  const counted = { input: usage.inputTokens ?? 0, output: usage.outputTokens ?? 0 };
  return {
    role: 'assistant',
    text,
    calls,
    ...(calls.length > 0 && thoughts.length > 0 && { thoughts }),
    ...(counted.input + counted.output > 0 && { usage: counted }),
  };
}
