import type { Browser } from '@playwright/test';
import { startServerProcess } from '@/tests/server-process';
import { figure, printTable } from '../table';
import { frame } from './frame';
import { history, workspace } from './keeping';
import { documents, search } from './projects';
import { crowd, interfaces, languages } from './running';
import { saving } from './saving';
import { snapshot } from './snapshot';
import { starting } from './starting';
import { together } from './together';
import { transfer } from './transfer';
import type { Measure, Reading } from './types';
import { workers } from './workers';

const measures: Record<string, Measure> = {
  frame,
  starting,
  interfaces,
  languages,
  crowd,
  together,
  saving,
  search,
  documents,
  workspace,
  history,
  snapshot,
  transfer,
  workers,
};

export async function measureFeatures(
  browser: Browser,
  python: string,
  wanted: (name: string) => boolean,
): Promise<void> {
  const readings: Reading[] = [];
  for (const [name, measure] of Object.entries(measures).filter(([key]) => wanted(key))) {
    const server = await startServerProcess({ DAMOGRAN_PYTHON: python });
    try {
      readings.push(...(await measure({ server, browser, me: await server.addPerson('owner', true) })));
    } catch (error) {
      console.error(name, 'did not finish:', error);
      process.exitCode = 1;
    }
    for (const context of browser.contexts()) await context.close();
    await server.close();
  }
  if (readings.length === 0) return;
  const lines = readings.map(({ label, value, unit, goal }) => [
    label,
    figure(value, unit),
    goal ? figure(goal, unit) : '',
  ]);
  printTable(['Work', 'Damogran', 'Goal'], lines);
}
