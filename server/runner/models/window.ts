import type { Message } from '@/lib/agents/types';
import { Refusal } from '@/lib/errors';

/** Providers count differently and few say how. Prose has about four bytes to a token, and code about three. */
export const BYTES_PER_TOKEN = 3;
const LEFT_OUT = '[Left out to fit the context window. Call the tool again if you need it.]';

export function tokensOf(value: unknown): number {
  return Math.ceil(Buffer.byteLength(JSON.stringify(value)) / BYTES_PER_TOKEN);
}

/** The share of the window that a question may take. The rest is for the answer. */
export function roomIn(contextTokens: number): number {
  return Math.floor(contextTokens * 0.75);
}

export function doesNotFit(what: string, tokens: number, room: number): Refusal {
  const [needs, has] = [tokens, Math.max(room, 0)].map((count) => count.toLocaleString('en'));
  return new Refusal(
    'too_large',
    `${what} is too large for the model: about ${needs} tokens, with room for ${has}. ` +
      'Send less, or raise the context window in the model settings.',
  );
}

/** Providers refuse a call without a result, which is what a stopped turn leaves behind. */
function withEveryResult(turn: Message[]): Message[] {
  return turn.flatMap((message, at): Message[] => {
    if (message.role !== 'assistant') return message.role === 'tool' ? [] : [message];
    const results = message.calls.map(({ id, name }, index): Message => {
      const result = turn[at + 1 + index];
      if (result?.role === 'tool' && result.callId === id) return result;
      return { role: 'tool', callId: id, name, text: 'The turn ended before this call did.', failed: true };
    });
    return [message, ...results];
  });
}

function turnsOf(messages: Message[]): Message[][] {
  const turns: Message[][] = [];
  for (const message of messages) {
    if (message.role === 'user' || message.role === 'event') turns.push([message]);
    else if (message.role !== 'notice') turns.at(-1)?.push(message);
  }
  return turns.map(withEveryResult);
}

/** Empties a turn's steps, oldest first, until it fits. The last step stays whole. */
function thinned(turn: Message[], room: number): Message[] {
  const lastStep = turn.findLastIndex(({ role }) => role === 'assistant');
  let excess = tokensOf(turn) - room;
  return turn.map((message, at) => {
    if (excess <= 0 || at >= lastStep) return message;
    let thin = message;
    if (message.role === 'tool') thin = { ...message, text: LEFT_OUT };
    if (message.role === 'assistant')
      thin = { ...message, calls: message.calls.map((call) => ({ ...call, input: {} })) };
    const saved = tokensOf(message) - tokensOf(thin) - 1;
    if (saved <= 0) return message;
    excess -= saved;
    return thin;
  });
}

/** The end of a conversation, in at most `room` tokens: whole turns, of which only the oldest may be thinned. */
export function fitWindow(messages: Message[], room: number): { messages: Message[]; shortened: boolean } {
  const kept: Message[] = [];
  let left = room;
  for (const turn of turnsOf(messages).reverse()) {
    const tokens = tokensOf(turn);
    if (tokens > left) {
      const thin = thinned(turn, left);
      if (tokensOf(thin) <= left) kept.unshift(...thin);
      else if (kept.length === 0) throw doesNotFit('This turn', tokensOf(thin), room);
      return { messages: kept, shortened: true };
    }
    kept.unshift(...turn);
    left -= tokens;
  }
  return { messages: kept, shortened: false };
}

/** Keeps both ends of a long tool result, and says what is missing. */
export function cutResult(text: string, tokens: number): string {
  const most = tokens * BYTES_PER_TOKEN;
  if (Buffer.byteLength(text) <= most) return text;
  const bytes = Buffer.from(text);
  const half = Math.floor(most / 2);
  const gap = `\n[${bytes.length - 2 * half} bytes are left out here. Ask for a smaller part to see them.]\n`;
  return `${bytes.subarray(0, half)}${gap}${bytes.subarray(bytes.length - half)}`;
}
