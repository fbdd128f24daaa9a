import fc from 'fast-check';
import { expect, test } from 'vitest';
import { treeOf } from '@/lib/live/layout';
import { markdownOfPage } from '@/lib/live/markdown';
import { listFences, setFenceManaged } from '@/lib/workpage/fences';
import { bash, ID, startCollab } from '@/tests/collab';
import { until } from '@/tests/until';

const NAMES = ['alpha', 'beta', 'gamma'];

const step = fc.record({
  action: fc.constantFrom(
    'type',
    'type',
    'move',
    'move',
    'add',
    'run',
    'write',
    'sleep',
    'wake',
    'restart',
    'wait',
  ),
  who: fc.nat(2),
  from: fc.nat(20),
  to: fc.nat(20),
});

test('concurrent edits, moves, runs, writes and restarts converge, with no script lost and no block doubled', async () => {
  const property = fc.asyncProperty(
    fc.array(step, { minLength: 10, maxLength: 40, size: 'max' }),
    async (steps) => {
      const server = await startCollab(`${NAMES.map((name) => `# ${name}\n\n${bash(name)}`).join('\n\n')}\n`);
      const tabs = await Promise.all(['a', 'b', 'c'].map(server.open));
      const ids = tabs[0]!.ids();
      const words = new Map(ids.map((id, index) => [id, [NAMES[index]!]]));
      const runs = new Map<string, string>();
      const prose: string[] = [];

      for (const [number, { action, who, from, to }] of steps.entries()) {
        const [tab, word] = [tabs[who]!, `w${number}w`];
        const { length } = treeOf(tab.doc);
        const block = from % tab.ids().length;
        if (action === 'type') {
          tab.script(block).insert(to % 2 ? tab.script(block).length : 0, to % 2 ? ` ${word}` : `${word} `);
          words.get(tab.ids()[block]!)!.push(word);
        }
        if (action === 'move') tab.move(from % length, to % length);
        if (action === 'add') tab.add(word, to % length);
        if (action === 'write') await server.collab.write(ID, 'api', (text) => `${text}\n${word}\n`);
        if (action === 'add' || action === 'write') prose.push(word);
        if (action === 'run') {
          await server.collab.setManaged(
            ID,
            new Map([[ids[from % 3]!, { run: { id: word, startedAt: 'now' } }]]),
          );
          runs.set(ids[from % 3]!, word);
        }
        if (action === 'sleep') await tab.offline();
        if (action === 'wake') await tab.online();
        if (action === 'restart') await server.restart();
        if (action === 'wait') await new Promise((resolve) => setTimeout(resolve, to));
      }

      await Promise.all(tabs.map((tab) => tab.online()));
      await Promise.all(tabs.map((tab) => tab.stored()));
      await server.collab.flush(ID);
      const { text } = server.row;
      const cleared = setFenceManaged(text, new Map([0, 1, 2].map((index) => [index, null])));
      await until(() =>
        expect(tabs.map((tab) => markdownOfPage(tab.doc))).toEqual([cleared, cleared, cleared]),
      );
      expect(tabs[0]!.ids().toSorted()).toEqual(ids.toSorted());
      for (const [index, id] of tabs[0]!.ids().entries()) {
        expect(tabs[0]!.script(index).toString().split(' ').sort()).toEqual(words.get(id)!.sort());
        expect(listFences(text)[index]!.managed).toEqual(
          runs.has(id) ? { run: { id: runs.get(id), startedAt: 'now' } } : null,
        );
      }
      const lines = text.split('\n').filter((line) => /^(# (alpha|beta|gamma)|w\d+w)$/.test(line));
      expect(lines.sort()).toEqual([...NAMES.map((name) => `# ${name}`), ...prose].sort());
      await server.stop();
    },
  );
  await fc.assert(property, { seed: 7, numRuns: 12, endOnFailure: true });
}, 180_000);
