import { expect, onTestFinished, test } from 'vitest';
import { startServerProcess } from '../server-process';

const PATH = 'large.workpage.md';

/** About 2 MB, with the version at both ends. */
function page(version: number): string {
  const filler = `\`\`\`vance-compose\n${`# ${'tide '.repeat(200)}\n`.repeat(100)}\`\`\`\n\n`;
  return `Version ${version}\n\n${filler.repeat(20)}End of version ${version}\n`;
}

test('a server that is killed while it saves a large page leaves one whole version, and loses none that it confirmed', async () => {
  const server = await startServerProcess();
  onTestFinished(server.close);
  const person = await server.addPerson();
  let confirmed = 0;
  let lastSaveMs = 0;
  const save = async () => {
    const started = Date.now();
    await person.write(PATH, page(confirmed + 1));
    [confirmed, lastSaveMs] = [confirmed + 1, Date.now() - started];
  };
  while (confirmed < 3) await save();
  const saving = (async () => {
    for (;;) await save();
  })().catch(() => {});
  // The database is written to at the end of a save.
  await new Promise((resolve) => setTimeout(resolve, lastSaveMs * 0.9));
  await server.stop('SIGKILL');
  await saving;
  await server.start();

  const stored = await person.read(PATH);
  expect([confirmed, confirmed + 1].filter((version) => stored === page(version))).toHaveLength(1);
  await person.write(PATH, page(0));
  expect((await person.read(PATH)) === page(0)).toBe(true);
}, 180_000);

test('SIGTERM stores typing that has not been saved yet', async () => {
  const server = await startServerProcess();
  onTestFinished(server.close);
  const person = await server.addPerson();
  await person.write(PATH, 'Ebb\n');
  const tab = await person.openTab(PATH);
  tab.add('Flood');
  await tab.received();
  const stopped = server.stop('SIGTERM');
  tab.close();
  await stopped;
  await server.start();
  expect(await person.read(PATH)).toBe('Ebb\n\nFlood\n');
});
