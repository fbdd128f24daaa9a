import type { Recipe } from '@/lib/agents/recipes';
import type { Answer, Message } from '@/lib/agents/types';
import type { RunResult } from '@/lib/runs/types';
import type { ToolSpec } from '../tool';

export interface Question {
  system: string;
  messages: Message[];
  tools: ToolSpec[];
  params?: Recipe['params'];
}

/** What arrives while a model answers. After `retry`, the text so far no longer counts. */
export type Progress = { type: 'text'; text: string } | { type: 'retry'; reason: string };

export interface Model {
  /** How much the model holds, question and answer together. Refuses when no model is set. */
  contextTokens(): Promise<number>;
  /** Gives a whole answer or throws; a `too_large` refusal when the question did not fit. */
  ask(question: Question, signal: AbortSignal, onProgress: (progress: Progress) => void): Promise<Answer>;
}

export interface Conversation {
  id: string;
  /** The latest ones, oldest first. */
  messages: Message[];
}

/** The `session:` section of a manifest, when it is enabled. */
export interface Session {
  name?: string;
}

/** What model tasks use of the world around a run. Besides signals and callbacks, only plain data crosses it. */
export interface AgentHost {
  model: Model;
  recipe(name: string): Promise<Recipe>;
  /** Set when whoever started the run supplies a conversation, so that the manifest needs no `session:`. */
  hasSession: boolean;
  /** Waits until no other turn has the conversation. Every `begin` is followed by an `end`. */
  begin(session: Session | null, signal: AbortSignal): Promise<Conversation>;
  /** Gives the message's id. A pinned message may be read by whoever may see the run. */
  append(conversationId: string, message: Message, pinned: boolean): Promise<string>;
  end(conversationId: string): Promise<void>;
  /** The session's next turn starts a new conversation. */
  forget(session: Session): Promise<void>;
  /** Tools beyond those of the workspace, and what a model has to know to use them. */
  tools(): Promise<{ specs: ToolSpec[]; guide: string }>;
  callTool(name: string, input: unknown, signal: AbortSignal): Promise<unknown>;
  /** Runs a manifest with a new conversation. A child that is waited for shares this run's turn at the workspace. */
  spawn(
    child: { source: string; wait: boolean },
    signal: AbortSignal,
    onOutput: (bytes: Uint8Array) => void,
  ): Promise<{ runId: string; ended?: { result: RunResult; reply: string } }>;
}
