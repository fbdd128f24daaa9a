import type { IncomingHttpHeaders } from 'node:http';

export interface Reply {
  text?: string;
  /** Arguments that are a string are sent as they are. */
  calls?: [name: string, input: unknown][];
  /** `length` is the model's limit, `dropped` a lost connection, and `unfinished` a clean end that comes too early. */
  end?: 'length' | 'dropped' | 'unfinished';
  /** The stream halts after the text until this resolves. */
  pause?: Promise<unknown>;
  refusal?: { status: number; message: string; headers?: Record<string, string> };
}

/** A request, in the same shape for both protocols. */
export interface Heard {
  system: string;
  messages: { role: 'user' | 'assistant' | 'tool'; text: string }[];
  tools: string[];
}

export interface Protocol {
  path: string;
  keyIn(headers: IncomingHttpHeaders): string | undefined;
  /** Throws where the real service would answer 400. */
  read(body: unknown): Heard;
  error(message: string): unknown;
  /** The events up to the end of the text, and the rest. */
  events(reply: Reply, nextId: () => string): [string[], string[]];
}

/** A text, or a value's JSON, in the small parts that a stream carries. */
export function pieces(value: unknown) {
  return (typeof value === 'string' ? value : JSON.stringify(value)).match(/.{1,7}/gsu) ?? [];
}
