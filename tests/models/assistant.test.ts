import { afterEach, expect, test, vi } from 'vitest';
import type { AssistantNews } from '@/lib/agents/types';
import { limits } from '@/lib/limits';
import { block, manifest, page } from '../pages';
import { useModelServer } from './setup';
import { call, never } from './stand-in';

const scene = useModelServer();
const path = 'app/page.workpage.md';
afterEach(() => vi.restoreAllMocks());
const shortenWait = () =>
  vi.spyOn(limits as { toolRunSeconds: number }, 'toolRunSeconds', 'get').mockReturnValue(0.05);

async function open(text: string, who = scene.owner) {
  await scene.owner.write(path, text);
  const documentId = (await who.trpc.documents.open.query({ projectId: who.projectId, path })).id;
  const blocks = await scene.server.services.collab.blocks(documentId);
  const { assistant } = who.trpc;
  async function until(done: (news: AssistantNews) => unknown) {
    let news = await assistant.watch.query({ documentId, cursor: null });
    while (!done(news)) news = await assistant.watch.query({ documentId, cursor: news.cursor });
    return assistant.watch.query({ documentId, cursor: null });
  }
  return {
    documentId,
    until,
    idle: () => until(({ activity }) => activity === 'idle'),
    send: (message: string, selected?: number) =>
      assistant.send.mutate({
        documentId,
        text: message,
        blockId: selected ? blocks[selected - 1]!.id : undefined,
      }),
    stop: () => assistant.stop.mutate({ documentId }),
    async answer(allowed: boolean) {
      const { question } = await until((news) => news.question);
      await assistant.answer.mutate({ documentId, questionId: question!.id, allowed });
      return question!.text;
    },
  };
}

test('it mends and runs the selected block, changes no other byte, and the edit can be restored', async () => {
  const twin = block('bash', 'ehco hi > out.txt', { task: { output: 'out.txt' } });
  const before = page('*  Odd   list', twin, twin, 'The  end');
  const chat = await open(before);
  await scene.owner.runBlock(path, { block: 2 });
  scene.model.says(
    call('compose_block_edit', { script: 'printf "%s\\n" mended | tee out.txt' }),
    call('compose_block_run'),
    'Mended.',
  );
  await chat.send('Fix this error', 2);
  expect((await chat.idle()).messages.at(-1)).toMatchObject({ role: 'assistant', text: 'Mended.' });
  expect(scene.model.last('user')[0]).toMatch(/Selected: block 2.*ehco.*command not found.*Fix this error/s);
  expect(JSON.parse(scene.model.last('tool')[1]!)).toMatchObject({
    success: true,
    tasks: [{ log: 'mended\n' }],
  });
  const after = await scene.owner.read(path);
  expect(after.startsWith(page('*  Odd   list', twin)) && after.endsWith('```\n\nThe  end\n')).toBe(true);
  expect(after).toMatch(/mended.*\$output:/s);

  scene.model.says(call('compose_block_clear_output'), 'Cleared.');
  await chat.send('Clear it', 2);
  await chat.idle();
  expect(await scene.owner.read(path)).not.toContain('$output:');
  const { documentId } = chat;
  const revisions = await scene.owner.trpc.revisions.list.query({ documentId });
  expect(revisions).toHaveLength(2);
  await scene.owner.trpc.revisions.restore.mutate({ documentId, id: revisions[1]!.id });
  expect(await scene.owner.read(path)).toBe(before);
});

test('the selection holds through a complete rewrite of the block', async () => {
  const chat = await open(page(block('python', 'print(1)'), block('python', 'wrong = 1\n'.repeat(40))));
  const script = 'for tide in ["high", "low"]:\n    print(tide)';
  scene.model.says(call('compose_block_edit', { script }), call('compose_block_run'), 'Done.');
  await chat.send('Start again', 2);
  await chat.idle();
  expect(JSON.parse(scene.model.last('tool')[1]!).tasks[0].log).toBe('high\nlow\n');
});

test('it asks before it changes a block that is not selected', async () => {
  const before = page(block('bash', 'echo one'), block('bash', 'echo two'));
  const chat = await open(before);
  scene.model.says(call('doc_edit', { oldText: 'echo one', newText: 'echo 1' }), 'Fine.');
  await chat.send('Tidy this', 2);
  expect(await chat.answer(false)).toBe(
    'The assistant wants to change block 1, which you have not selected.',
  );
  await chat.idle();
  expect(await scene.owner.read(path)).toBe(before);
});

test('it asks before it reaches beyond the app, with a tool or through a run', async () => {
  await scene.owner.write('salaries.txt', 'Confidential');
  const chat = await open('# Page\n');
  const reading = manifest('bash', 'cat s', { import: [{ from: 'vance:/salaries.txt', to: 's' }] });
  scene.model.says(
    call('doc_read', { path: 'salaries.txt' }),
    'No.',
    call('compose_run', { composeYaml: reading }),
    'Yes.',
  );
  await chat.send('Look');
  expect(await chat.answer(false)).toMatch(/read "salaries.txt", which is outside this workbook/);
  await chat.idle();
  expect(JSON.stringify(scene.model.heard)).not.toContain('Confidential');
  await chat.send('Try a run');
  expect(await chat.answer(true)).toMatch(/It reads salaries.txt/);
  await chat.idle();
  expect(scene.model.last('tool')[1]).toContain('Confidential');
});

test("leave gives it no more than the person's own rights, and each person has their own chat", async () => {
  await scene.owner.write('salaries.txt', 'Confidential');
  const chat = await open('# Page\n', await scene.join('editor'));
  scene.model.says(call('doc_read', { path: 'salaries.txt' }), 'No.');
  await chat.send('Look');
  await chat.answer(true);
  await chat.idle();
  expect(scene.model.last('tool')).toEqual(['This does not exist, or it is not shared with you.']);
  const own = await scene.owner.trpc.assistant.watch.query({ documentId: chat.documentId, cursor: null });
  expect(own.messages).toEqual([]);
});

test('a long run ends the turn, and its end starts the next', async () => {
  shortenWait();
  const chat = await open(page(block('bash', 'sleep 1; echo at last')));
  scene.model.says(call('compose_block_run'), 'It printed "at last".');
  await chat.send('Run it');
  const { messages } = await chat.idle();
  expect(messages.map(({ role }) => role)).toEqual(['user', 'assistant', 'tool', 'event', 'assistant']);
  expect(JSON.parse(messages[2]!.text).running).toBe(true);
  expect(scene.model.heard).toHaveLength(2);
  expect(scene.model.last('user')[1]).toMatch(/^COMPOSE_FINISHED .*"status":"success".*at last/);
});

test('a run that a restart cut short is reported once, and the model hears of it with the next message', async () => {
  shortenWait();
  const chat = await open(page(block('bash', 'sleep 600')));
  scene.model.says(call('compose_block_run'), 'It was interrupted.');
  await chat.send('Run it');
  await chat.until(({ activity }) => activity === 'waiting');
  for (let restarts = 0; restarts < 2; restarts++) {
    await scene.server.restart();
    const [{ messages }] = await Promise.all([chat.idle(), chat.idle()]);
    expect(messages.slice(3)).toMatchObject([{ role: 'event', summary: 'The run ended: interrupted.' }]);
  }
  expect(scene.model.heard).toHaveLength(1);
  await chat.send('And?');
  await chat.idle();
  expect(scene.model.last('user')[1]).toMatch(/^COMPOSE_FINISHED .*"status":"interrupted".*And\?$/s);
});

test('Stop ends the run that it waits for, and nothing wakes it', async () => {
  shortenWait();
  const chat = await open(page(block('bash', 'sleep 600')));
  scene.model.says(call('compose_block_run'));
  await chat.send('Run it');
  const { messages } = await chat.until(({ activity }) => activity === 'waiting');
  await chat.stop();
  expect((await scene.owner.getRun(JSON.parse(messages[2]!.text).runId)).status).toBe('cancelled');
  expect((await chat.idle()).messages).toHaveLength(3);
  await scene.server.restart();
  expect((await chat.idle()).messages).toHaveLength(3);
});

test('Stop works at once against a model that only edits, and no edit follows it', async () => {
  const chat = await open('start\n');
  scene.model.says({ calls: Array(50).fill(['doc_edit', { oldText: 'start', newText: 'start again' }]) });
  for (const edits of [0, 2]) {
    await chat.send('Go');
    await expect
      .poll(async () => (await scene.owner.read(path)).split('again').length)
      .toBeGreaterThan(edits);
    await chat.stop();
    const stopped = await scene.owner.read(path);
    const news = await chat.until(() => true);
    expect([news.activity, news.messages.at(-1)!.role]).toEqual(['idle', 'notice']);
    expect(await scene.owner.read(path)).toBe(stopped);
  }
});

test('a reply shows as it comes, and starting over forgets the chat', async () => {
  const chat = await open('# Page\n');
  scene.model.says({ text: 'Thinking aloud', pause: never }, 'Hello');
  await chat.send('First');
  await chat.until(({ draft }) => draft === 'Thinking aloud');
  await expect(chat.send('Too soon')).rejects.toThrow(/still working/);
  await scene.owner.trpc.assistant.startOver.mutate({ documentId: chat.documentId });
  await chat.send('Second');
  expect((await chat.idle()).messages.map(({ text }) => text)).toEqual(['Second', 'Hello']);
  expect(scene.model.last('user').join()).not.toContain('First');
});
