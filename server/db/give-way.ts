import { setImmediate as breathe } from 'node:timers/promises';

const SLICE_MS = 5;
let busySince: number | undefined;

/**
 * SQLite answers without the event loop turning, so the queries of fifty requests would run as one long stall.
 * Awaited before each, this lets the loop turn every few milliseconds, and costs a lone query nothing.
 */
export async function giveWay(): Promise<void> {
  if (busySince !== undefined && performance.now() - busySince > SLICE_MS) await breathe();
  if (busySince !== undefined) return;
  busySince = performance.now();
  setImmediate(() => {
    busySince = undefined;
  });
}
