import { z } from 'zod';
import { providers } from '@/lib/agents/types';
import { Refusal } from '@/lib/errors';

export const connectionSchema = z
  .object({
    provider: z.enum(providers),
    baseUrl: z
      .url({ protocol: /^https?$/, error: 'The base URL must start with http:// or https://.' })
      .max(2000)
      .refine((url) => !/^\w+:\/\/[^/]*@/.test(url), 'Give the key as the API key, not in the base URL.')
      // People paste the address of the endpoint as often as that of the API.
      .transform((url) => url.replace(/(\/chat\/completions|\/messages)?\/*$/, ''))
      .optional(),
    model: z.string({ error: 'Name a model.' }).trim().min(1, 'Name a model.').max(200),
    apiKey: z
      .string()
      .trim()
      .regex(/^[!-~]{0,4000}$/, 'The API key has a space or another character that a key cannot have.')
      .optional(),
    contextTokens: z
      .int()
      .min(4096, 'The context window must be at least 4096 tokens.')
      .max(10_000_000)
      .optional(),
  })
  .refine(
    ({ provider, baseUrl }) => provider === 'anthropic' || baseUrl,
    'An OpenAI-compatible provider needs a base URL.',
  );

export type Connection = z.output<typeof connectionSchema>;

/** Undefined when the environment sets no model. */
export function connectionIn(env: Record<string, string | undefined>): Connection | undefined {
  const [provider, baseUrl, model, apiKey, tokens] = [
    'PROVIDER',
    'BASE_URL',
    'MODEL',
    'API_KEY',
    'CONTEXT_TOKENS',
  ].map((name) => env[`DAMOGRAN_LLM_${name}`] || undefined);
  if (!provider && !baseUrl && !model) return undefined;
  const parsed = connectionSchema.safeParse({
    ...{ provider: provider ?? 'openai-compatible', baseUrl, model, apiKey },
    contextTokens: tokens && Number(tokens),
  });
  if (parsed.success) return parsed.data;
  throw new Refusal(
    'bad_input',
    `The DAMOGRAN_LLM_ variables cannot be used.\n${z.prettifyError(parsed.error)}`,
  );
}
