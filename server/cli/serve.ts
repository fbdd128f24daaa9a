import { once } from 'node:events';
import { pino } from 'pino';
import { startServer } from '@/server/main';
import { readSettings } from '@/server/settings';
import { stopSignal } from './stop-signal';

export async function serve({ dev }: { dev?: boolean }): Promise<number> {
  const settings = readSettings();
  const log = pino({ base: undefined }, process.stderr);
  const server = await startServer(settings, log, dev ? 'dev' : 'built');
  const { url, accounts, confinement } = server.services;

  console.log(`Damogran is running at ${url}\nIts data is in ${settings.dataDir}`);
  if (confinement.mode === 'unavailable') {
    console.log(
      `There is no sandbox here, so only the first account may edit and run. ${confinement.reason}`,
    );
  }
  if (await accounts.needsSetup())
    console.log(`\nCreate your account: ${url}/setup?token=${accounts.setupToken}\n`);

  // One request's forgotten failure must not cost everybody their unsaved typing.
  process.on('unhandledRejection', (error) => log.error({ err: error }, 'unhandled failure'));
  await once(stopSignal(), 'abort');
  await server.close();
  return process.exit(0);
}
