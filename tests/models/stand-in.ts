import { once } from 'node:events';
import { createServer, type ServerResponse } from 'node:http';
import type { AddressInfo } from 'node:net';
import { json } from 'node:stream/consumers';
import type { Provider } from '@/lib/agents/types';
import { anthropic } from './anthropic';
import { openAi } from './openai';
import type { Heard, Reply } from './protocol';

export const API_KEY = 'sk-stand-in-0123456789';

type Script = Reply | string | ((heard: Heard) => Reply | string);

/** A loopback server that speaks a provider's wire protocol, and replies as it is told to. */
export async function startStandIn(provider: Provider = 'openai-compatible') {
  const protocol = provider === 'anthropic' ? anthropic : openAi;
  const heard: (Heard & { body: Record<string, unknown>; at: number })[] = [];
  let script: Script[] = [];
  let ids = 0;

  async function reply(response: ServerResponse, given: Reply) {
    if (given.refusal) {
      const { status, message, headers } = given.refusal;
      response.writeHead(status, { 'content-type': 'application/json', ...headers });
      return response.end(JSON.stringify(protocol.error(message)));
    }
    const [start, rest] = protocol.events(given, () => `call_${++ids}`);
    response.writeHead(200, { 'content-type': 'text/event-stream' });
    await new Promise((sent) => response.write(start.join(''), sent));
    await given.pause;
    if (given.end === 'dropped') return response.destroy();
    response.end(given.end === 'unfinished' ? '' : rest.join(''));
  }

  const server = createServer(async (request, response) => {
    const refuse = (status: number, message: string) => reply(response, { refusal: { status, message } });
    const body = (await json(request).catch(() => ({}))) as Record<string, unknown>;
    if (request.url !== protocol.path) return refuse(404, 'Not found');
    const key = protocol.keyIn(request.headers);
    if (key !== API_KEY) return refuse(401, `Incorrect API key provided: ${key}`);
    try {
      heard.push({ ...protocol.read(body), body, at: Date.now() });
    } catch (error) {
      return refuse(400, String(error));
    }
    const next = script.length > 1 ? script.shift() : script[0];
    const given = typeof next === 'function' ? next(heard.at(-1)!) : (next ?? 'OK');
    await reply(response, typeof given === 'string' ? { text: given } : given);
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  const baseUrl = `http://127.0.0.1:${(server.address() as AddressInfo).port}/v1`;

  return {
    heard,
    connection: { provider, baseUrl, model: 'stand-in', apiKey: API_KEY },
    env: {
      DAMOGRAN_LLM_PROVIDER: provider,
      DAMOGRAN_LLM_BASE_URL: baseUrl,
      DAMOGRAN_LLM_MODEL: 'stand-in',
      DAMOGRAN_LLM_API_KEY: API_KEY,
    },
    /** The replies to the next requests. The last one repeats. */
    says(...replies: Script[]) {
      script = replies;
      heard.length = 0;
    },
    /** The texts of one role in the latest request. */
    last: (role: Heard['messages'][number]['role']) =>
      heard
        .at(-1)!
        .messages.filter((message) => message.role === role)
        .map(({ text }) => text),
    close() {
      server.closeAllConnections();
      server.close();
    },
  };
}

export type StandIn = Awaited<ReturnType<typeof startStandIn>>;

export const call = (name: string, input: unknown = {}): Reply => ({ calls: [[name, input]] });
export const never = new Promise(() => {});
