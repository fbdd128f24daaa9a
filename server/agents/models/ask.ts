import { setTimeout as sleep } from 'node:timers/promises';
import { createAnthropic } from '@ai-sdk/anthropic';
import { createOpenAICompatible } from '@ai-sdk/openai-compatible';
import { type JSONSchema7, jsonSchema, type LanguageModel, streamText, type ToolSet } from 'ai';
import type { Answer } from '@/lib/agents/types';
import { Refusal } from '@/lib/errors';
import { limits } from '@/lib/limits';
import type { Progress, Question } from '@/server/runner/models/types';
import type { Connection } from './connection';
import { explain, Setback } from './failures';
import { answerOf, toWire } from './wire';

// The SDK would print them to standard output, which `damogran run --json` keeps for its result.
globalThis.AI_SDK_LOG_WARNINGS = false;

function languageModel({ provider, baseUrl, apiKey }: Connection, model: string): LanguageModel {
  if (provider === 'openai-compatible')
    return createOpenAICompatible({ name: 'model', baseURL: baseUrl ?? '', apiKey, includeUsage: true })(
      model,
    );
  // Both are always given, or the SDK would take them from ANTHROPIC_ variables that were not meant for us.
  const base = new URL(baseUrl ?? 'https://api.anthropic.com');
  if (base.pathname === '/') base.pathname = '/v1';
  return createAnthropic({ baseURL: base.href, apiKey: apiKey ?? '' })(model);
}

async function askOnce(
  connection: Connection,
  { system, messages, tools, params }: Question,
  signal: AbortSignal,
  onProgress: (progress: Progress) => void,
): Promise<Answer> {
  const toolSet: ToolSet = {};
  for (const { name, description, inputSchema } of tools)
    toolSet[name] = { description, inputSchema: jsonSchema(inputSchema as JSONSchema7) };
  const leave = new AbortController();
  const result = streamText({
    model: languageModel(connection, params?.model ?? connection.model),
    system: system || undefined,
    messages: toWire(messages),
    tools: toolSet,
    temperature: params?.temperature,
    maxRetries: 0,
    abortSignal: AbortSignal.any([signal, leave.signal]),
    onError: () => {},
  });
  let size = 0;
  try {
    for await (const part of result.fullStream) {
      if (part.type === 'error') throw part.error;
      if (part.type === 'text-delta') onProgress({ type: 'text', text: part.text });
      size += ('text' in part ? part.text : 'delta' in part ? part.delta : '').length;
      if (size > limits.answerCharacters)
        throw new Refusal('bad_input', `The model's answer ran past ${limits.answerCharacters} characters.`);
    }
  } catch (error) {
    leave.abort();
    throw error;
  }
  signal.throwIfAborted();
  const [step] = await result.steps;
  if (!step?.rawFinishReason) throw new Setback("The model's answer broke off.");
  if (step.finishReason === 'length')
    throw new Refusal(
      'bad_input',
      "The answer was cut off at the model's length limit. Ask for less at a time.",
    );
  if (step.finishReason === 'content-filter') throw new Refusal('forbidden', 'The model declined to answer.');
  if (step.finishReason === 'error' || step.rawFinishReason === 'error')
    throw new Setback("The model's answer ended in an error.");
  const answer = answerOf(step);
  if (!answer.text.trim() && answer.calls.length === 0) throw new Setback('The model gave an empty answer.');
  return answer;
}

/** One whole answer. The retries are ours, since the SDK's neither cover a broken stream nor say that they wait. */
export async function ask(
  connection: Connection,
  question: Question,
  signal: AbortSignal,
  onProgress: (progress: Progress) => void,
  tries: number = limits.modelTries,
): Promise<Answer> {
  for (let attempt = 1; ; attempt++) {
    try {
      return await askOnce(connection, question, signal, onProgress);
    } catch (thrown) {
      signal.throwIfAborted();
      const error = explain(thrown, connection);
      if (!(error instanceof Setback)) throw error;
      const seconds = error.seconds ?? attempt / 2;
      if (seconds > limits.modelRetrySeconds)
        throw new Refusal('too_many', `${error.message} Try again in ${seconds} s.`);
      if (attempt >= tries)
        throw new Refusal('conflict', tries > 1 ? `${error.message} Tried ${tries} times.` : error.message);
      onProgress({ type: 'retry', reason: `${error.message} Trying again in ${seconds} s.` });
      await sleep(seconds * 1000, null, { signal });
    }
  }
}
