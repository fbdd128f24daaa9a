import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import { providers } from '@/lib/agents/types';
import { ask } from '@/server/agents/models/ask';
import type { Progress, Question } from '@/server/runner/models/types';
import { specsOf } from '@/server/runner/tool';
import { workspaceTools } from '@/server/runner/tools';
import { API_KEY, never, type StandIn, startStandIn } from './stand-in';

describe.each(providers)('%s', (provider) => {
  let model: StandIn;
  let progress: Progress[];
  beforeAll(async () => {
    model = await startStandIn(provider);
  });
  afterAll(() => model.close());

  function put(question: Partial<Question> = {}, connection = {}, signal = new AbortController().signal) {
    progress = [];
    const whole: Question = {
      system: 'Be brief.',
      messages: [{ role: 'user', text: 'Hello' }],
      tools: [],
      ...question,
    };
    return ask({ ...model.connection, ...connection }, whole, signal, (step) => progress.push(step));
  }
  const limited = (seconds: string) => ({
    refusal: { status: 429, message: 'Slow down', headers: { 'retry-after': seconds } },
  });

  test('text streams in, and tokens are counted', async () => {
    model.says('Grüße from the model 🌊');
    const answer = await put({ params: { model: 'other', temperature: 0.25 } });
    expect(answer).toEqual({
      ...{ role: 'assistant', text: 'Grüße from the model 🌊', calls: [] },
      usage: { input: 1200, output: 34 },
    });
    expect(progress.length).toBeGreaterThan(2);
    expect(model.heard).toMatchObject([{ system: 'Be brief.', body: { model: 'other', temperature: 0.25 } }]);
  });

  test('tool calls come whole, and go back with their results', async () => {
    const tools = specsOf(workspaceTools);
    model.says(
      {
        text: 'Looking.',
        calls: [
          ['file_read', { path: 'a.txt' }],
          ['file_list', '{"path": '],
        ],
      },
      'Done',
    );
    const answer = await put({ tools });
    expect(answer.calls).toMatchObject([
      { name: 'file_read', input: { path: 'a.txt' } },
      { name: 'file_list', input: {}, malformed: true },
    ]);
    const results = answer.calls.map(({ id, name }, at) => ({
      role: 'tool' as const,
      callId: id,
      name,
      text: `result ${at}`,
      failed: at > 0,
    }));
    await put({ tools, messages: [{ role: 'user', text: 'Hello' }, answer, ...results] });
    expect(model.last('tool')).toEqual(['result 0', 'result 1']);
    expect(model.heard[1]!.tools).toEqual(Object.keys(workspaceTools));
  });

  test('a wrong key fails at once, and is not repeated in the error', async () => {
    const error = await put({}, { apiKey: 'sk-wrong-key' }).catch((thrown) => thrown);
    expect(error.message).toMatch(/refused the key \(401\)/);
    expect(error.message).not.toContain('sk-wrong');
    expect(progress).toEqual([]);
    model.says({ refusal: { status: 400, message: `Bad request with ${API_KEY}` } });
    await expect(put()).rejects.toThrow('status 400. (Bad request with ***)');
  });

  test('a rate limit is waited out, but not for long and not for ever', async () => {
    model.says(limited('1'), 'Now');
    expect((await put()).text).toBe('Now');
    expect(progress[0]).toEqual({ type: 'retry', reason: expect.stringMatching(/rate limit.*again in 1 s/) });
    model.says(limited('0'));
    await expect(put()).rejects.toThrow(/rate limit.*Tried 3 times/);
    expect(model.heard).toHaveLength(3);
    model.says(limited(new Date(Date.now() + 3_600_000).toUTCString()));
    await expect(put()).rejects.toThrow(/Try again in 3\d{3} s/);
    expect(model.heard).toHaveLength(1);
  });

  test('a stream that breaks off, either way, is asked for again', async () => {
    model.says({ text: 'Half of', end: 'dropped' }, { text: 'Half of', end: 'unfinished' }, 'All of it');
    expect((await put()).text).toBe('All of it');
    const retries = progress.flatMap((step) => (step.type === 'retry' ? step.reason : []));
    expect(retries).toEqual([expect.stringContaining('broke off'), expect.stringContaining('broke off')]);
  });

  test('an empty answer and a truncated one are failures', async () => {
    model.says(' \n');
    await expect(put()).rejects.toThrow('The model gave an empty answer. Tried 3 times.');
    model.says({ text: 'The list: one, tw', end: 'length' });
    await expect(put()).rejects.toThrow('cut off');
    expect(model.heard).toHaveLength(1);
  });

  test('Stop ends an answer that has stalled', async () => {
    const stop = new AbortController();
    model.says({ text: 'Let me think', pause: never });
    const asking = put({}, {}, stop.signal);
    await expect.poll(() => progress.length).toBeGreaterThan(0);
    stop.abort();
    await expect(asking).rejects.toThrow(/abort/i);
  });
});
