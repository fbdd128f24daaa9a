import { equal, ok } from 'node:assert/strict';
import { setTimeout as sleep } from 'node:timers/promises';
import { block, page } from '@/tests/pages';
import { startServerProcess } from '@/tests/server-process';
import { addEditors } from '../people';
import { median, residentMegabytes } from '../timing';

const [PEOPLE, PAGES, MINUTES] = [50, 10, 5];
/** What the last minute may hold more than the second, by which time caches and heap have reached their size. */
const GROWTH = 1.15;

export async function crowd(random: () => number): Promise<string> {
  const server = await startServerProcess();
  try {
    const owner = await server.addPerson();
    const pathOf = (index: number) => `app/page${index % PAGES}.workpage.md`;
    await owner.write('app/_app.yaml', 'title: Crowd');
    for (let index = 0; index < PAGES; index++) {
      const more = { workspace: { name: `w${index}` }, task: { output: 'n.txt' } };
      await owner.write(
        pathOf(index),
        page(
          'Notes:',
          block('python', 'import time\nopen("n.txt", "w").write(str(time.time()))\nprint(6 * 7)', more),
        ),
      );
    }

    const end = Date.now() + MINUTES * 60_000;
    const memory: number[] = [];
    const watcher = setInterval(() => memory.push(residentMegabytes(server.pid())), 1000);
    let [keys, runs] = [0, 0];
    const people = await addEditors(server, owner.projectId, PEOPLE);
    const works = people.map(async (person, index) => {
      const tab = await person.openTab(pathOf(index));
      while (Date.now() < end) {
        await sleep(random() * 1000);
        tab.prose(0).insert(Math.floor(random() * tab.prose(0).length), 'z');
        keys++;
        if (random() > 0.05) continue;
        equal((await person.runBlock(pathOf(index))).tasks[0].log, '42\n');
        runs++;
      }
      await tab.stored();
      tab.close();
    });
    await Promise.all(works).finally(() => clearInterval(watcher));

    const texts = await Promise.all(Array.from({ length: PAGES }, (_, index) => owner.read(pathOf(index))));
    equal(texts.join().match(/z/g)?.length, keys);
    const [early, late] = [median(memory.slice(60, 120)), median(memory.slice(-60))];
    const summary = `${keys} keystrokes and ${runs} runs; ${Math.round(early)} MB in the second minute, ${Math.round(late)} MB in the last`;
    ok(late <= early * GROWTH, summary);
    return summary;
  } finally {
    await server.close();
  }
}
