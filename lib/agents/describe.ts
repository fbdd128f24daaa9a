import { type Message, TOKENS_LINE, type ToolCall, type Usage } from './types';

const SUBJECT_LENGTH = 160;

/** Undefined when nothing was counted. */
export function usageOf(messages: Message[]): Usage | undefined {
  const counted = messages.flatMap((message) => (message.role === 'assistant' && message.usage) || []);
  const sum = (key: keyof Usage): number => counted.reduce((total, usage) => total + usage[key], 0);
  return counted.length > 0 ? { input: sum('input'), output: sum('output') } : undefined;
}

export function describeUsage(usage: Usage | undefined): string {
  if (!usage) return `${TOKENS_LINE} not counted by the provider`;
  return `${TOKENS_LINE} ${usage.input.toLocaleString('en')} in, ${usage.output.toLocaleString('en')} out`;
}

/** What a call is about, on one line: its command, or its file and block. */
export function subjectOf({ input }: ToolCall): string {
  const named = input.command ?? input.path ?? input.composePath ?? input.folder;
  const parts = [named, typeof input.block === 'number' && `block ${input.block}`];
  const subject = parts.filter((part) => typeof part === 'string').join(', ');
  const line = subject.slice(0, SUBJECT_LENGTH).replace(/\s+/g, ' ');
  return subject.length > SUBJECT_LENGTH ? `${line}…` : line;
}
