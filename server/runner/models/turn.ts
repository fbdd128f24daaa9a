import type { Recipe } from '@/lib/agents/recipes';
import type { Answer, Message, ToolCall } from '@/lib/agents/types';
import { messageOf, Refusal } from '@/lib/errors';
import { limits } from '@/lib/limits';
import { BadCall, noSuchTool, resultText, type ToolSpec } from '../tool';
import type { Model, Progress } from './types';
import { cutResult, fitWindow, roomIn, tokensOf } from './window';

export interface Turn {
  model: Model;
  recipe: Recipe;
  /** Follows the recipe's own instructions. */
  guide: string;
  tools: ToolSpec[];
  callTool(name: string, input: unknown): Promise<unknown>;
  /** The conversation so far, ending with what starts this turn. */
  messages: Message[];
  /** Stores each message that the turn adds, as soon as it is whole. */
  keep(message: Message): Promise<void>;
  onProgress(progress: Progress | { type: 'call'; call: ToolCall } | { type: 'shortened' }): void;
  /** Hides secrets in what a tool returns. */
  mask?(text: string): string;
  /** Asked after each tool call. True ends the turn without an answer. */
  isOver?(): boolean;
  signal: AbortSignal;
}

const BAD_REPLIES = 3;
/** How often the question is halved when the model holds less than its settings say. */
const HALVINGS = 2;

/** Asks the model and runs its tool calls, one at a time, until it answers without any. */
export async function takeTurn(turn: Turn): Promise<void> {
  const { model, recipe, signal, onProgress } = turn;
  const tools = turn.tools.filter(({ name }) => recipe.allowedTools?.includes(name) ?? true);
  const names = tools.map(({ name }) => name);
  const system = [recipe.promptPrefix, turn.guide].filter(Boolean).join('\n\n');
  const messages = [...turn.messages];
  let room = roomIn(await model.contextTokens()) - tokensOf([system, tools]);
  let [steps, badReplies, saidShortened] = [0, 0, false];

  async function keep(message: Message): Promise<void> {
    messages.push(message);
    await turn.keep(message);
  }

  async function ask(halvings: number): Promise<Answer> {
    const fitted = fitWindow(messages, room);
    if (fitted.shortened && !saidShortened) onProgress({ type: 'shortened' });
    saidShortened ||= fitted.shortened;
    try {
      const question = { system, messages: fitted.messages, tools, params: recipe.params };
      return await model.ask(question, signal, onProgress);
    } catch (error) {
      if (!(error instanceof Refusal && error.code === 'too_large') || halvings === 0) throw error;
      room = Math.floor(tokensOf(fitted.messages) / 2);
      return ask(halvings - 1).catch((again: unknown) => {
        throw again instanceof Refusal && again.code === 'too_large' ? error : again;
      });
    }
  }

  /** Gives what was wrong with the call itself, if anything. */
  async function run(call: ToolCall, callsInReply: number): Promise<BadCall | undefined> {
    onProgress({ type: 'call', call });
    let outcome: { text: string; error?: unknown };
    try {
      if (!names.includes(call.name)) throw noSuchTool(call.name, names);
      if (call.malformed) throw new BadCall('bad_input', 'The arguments were not a JSON object.');
      outcome = { text: resultText(await turn.callTool(call.name, call.input)) };
    } catch (error) {
      signal.throwIfAborted();
      outcome = { text: messageOf(error), error };
    }
    const share = Math.min(limits.toolResultTokens, Math.floor(room / 2 / callsInReply));
    const text = cutResult(turn.mask?.(outcome.text) ?? outcome.text, share);
    await keep({ role: 'tool', callId: call.id, name: call.name, text, failed: 'error' in outcome });
    return outcome.error instanceof BadCall ? outcome.error : undefined;
  }

  for (;;) {
    signal.throwIfAborted();
    const answer = await ask(HALVINGS);
    await keep(answer);
    if (answer.calls.length === 0) return;
    const faults: (BadCall | undefined)[] = [];
    for (const call of answer.calls) {
      signal.throwIfAborted();
      if (++steps > limits.agentSteps)
        throw new Refusal(
          'too_many',
          `The agent was stopped after ${limits.agentSteps} tool calls without an answer.`,
        );
      faults.push(await run(call, answer.calls.length));
      if (turn.isOver?.()) return;
    }
    badReplies = faults.every(Boolean) ? badReplies + 1 : 0;
    if (badReplies === BAD_REPLIES) {
      const last = faults.at(-1)?.message;
      throw new Refusal(
        'bad_input',
        `The model made malformed tool calls ${BAD_REPLIES} times in a row.\n${last}`,
      );
    }
  }
}
