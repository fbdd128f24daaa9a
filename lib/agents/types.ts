export const providers = ['openai-compatible', 'anthropic'] as const;
export type Provider = (typeof providers)[number];

export const MODEL_SETTINGS_PATH = '/settings/models';

/** Starts the last line of a model task's log. */
export const TOKENS_LINE = 'Tokens:';

/** What a model is taken to hold when nobody says. */
export const defaultContextTokens: Record<Provider, number> = {
  'openai-compatible': 32_768,
  anthropic: 200_000,
};

/** Tokens, as the provider counted them. */
export interface Usage {
  input: number;
  output: number;
}

export interface ToolCall {
  id: string;
  name: string;
  input: Record<string, unknown>;
  /** Set when the arguments were no JSON object. `input` is then empty. */
  malformed?: true;
  /** JSON that the provider wants back unchanged. */
  sealed?: string;
}

/** One whole reply of a model. */
export interface Answer {
  role: 'assistant';
  text: string;
  calls: ToolCall[];
  /** Some providers go on after a tool call only when they get their reasoning back. */
  thoughts?: { text: string; sealed?: string }[];
  /** Missing when the provider does not count. */
  usage?: Usage;
}

export type Message =
  /** `context` is for the model only, such as which block was selected. */
  | { role: 'user'; text: string; context?: string }
  | Answer
  | { role: 'tool'; callId: string; name: string; text: string; failed: boolean }
  /** Something that happened between turns, such as the end of a long run. `summary` is for people. */
  | { role: 'event'; text: string; summary: string }
  /** For people only, such as why a turn failed. */
  | { role: 'notice'; text: string; failed: boolean };

export type StoredMessage = Message & { id: string };

/** One answer to a held-open poll of the assistant beside a document. */
export interface AssistantNews {
  cursor: string;
  /** When set, `messages` replaces the list; otherwise it is added to it. */
  full: boolean;
  messages: StoredMessage[];
  /** The id that the API takes as `sessionId`. */
  sessionId: string | null;
  /** `waiting` is for a long run, between two turns. */
  activity: 'idle' | 'working' | 'waiting';
  /** The reply as far as it has come. */
  draft: string;
  question: { id: string; text: string } | null;
}
