import { Refusal } from '@/lib/errors';
import { limits } from '@/lib/limits';
import * as folder from '@/server/ledger/folder-ledger';
import { printJson, readJson } from '@/server/ledger/json-file';

/** Commander has checked that each command has the options that it reads. */
interface Options extends folder.RunPlace {
  payload: string;
  expectedRevision: string;
  current?: boolean;
  result?: string;
}

function read(file: string): Promise<unknown> {
  return readJson(file, limits.ledgerRecordBytes);
}

function revisionOf({ expectedRevision }: Options): number {
  if (/^\d+$/.test(expectedRevision)) return Number(expectedRevision);
  throw new Refusal('bad_input', `--expected-revision must be a whole number, not "${expectedRevision}".`);
}

const commands = {
  init: async (options) => folder.initRun(options, await read(options.payload)),
  show: (options) => folder.showRun(options),
  update: async (options) => folder.updateRun(options, revisionOf(options), await read(options.payload)),
  validate: async ({ current, result, ...place }) =>
    folder.validateRun(place, { current, result: result === undefined ? undefined : await read(result) }),
  resume: async (options) => folder.resumeRun(options, await read(options.payload)),
  snapshot: async (options) => folder.snapshotProject(options, await read(options.payload)),
} satisfies Record<string, (options: Options) => Promise<object>>;

export type LedgerCommand = keyof typeof commands;

export async function ledger(command: LedgerCommand, options: Options): Promise<number> {
  try {
    const answer = await commands[command](options);
    process.stdout.write(printJson(answer));
    return 'valid' in answer && !answer.valid ? 1 : 0;
  } catch (error) {
    // The request was sound, but the run or the project has moved on.
    if (!(error instanceof Refusal) || (error.code !== 'stale' && error.code !== 'conflict')) throw error;
    console.error(error.message);
    return 1;
  }
}
