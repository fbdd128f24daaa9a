import { once } from 'node:events';
import { setTimeout as sleep } from 'node:timers/promises';
import { Worker } from 'node:worker_threads';
import type { Reading } from './measures/types';
import { timed } from './timing';

/** In a thread of its own, so that the benchmark's work does not count as the server's. */
const PROBE = `
  const { parentPort, workerData } = require('node:worker_threads');
  let longest = 0;
  parentPort.on('message', () => (parentPort.postMessage(longest), (longest = 0)));
  (async () => {
    for (;;) {
      const start = performance.now();
      await new Promise((done) => require('node:http').get(workerData, (response) => response.resume().on('end', done)));
      longest = Math.max(longest, performance.now() - start);
      await new Promise((done) => setTimeout(done, 5));
    }
  })();`;

/** Runs `work`, and adds the longest that the server kept a trivial request waiting meanwhile. */
export async function withStall(url: string, work: () => Promise<Reading[]>): Promise<Reading[]> {
  const probe = new Worker(PROBE, { eval: true, execArgv: [], workerData: `${url}/healthz` });
  const longest = async (): Promise<number> => {
    probe.postMessage('longest');
    return (await once(probe, 'message'))[0];
  };
  try {
    await sleep(300);
    await longest();
    const readings = await work();
    await sleep(20);
    return [
      ...readings,
      { label: '… longest stall of the server meanwhile', value: await longest(), unit: 'ms', goal: 50 },
    ];
  } finally {
    await probe.terminate();
  }
}

export async function reading(label: string, work: () => Promise<unknown>, goal?: number): Promise<Reading> {
  return { label, value: await timed(work), unit: 'ms', goal };
}
