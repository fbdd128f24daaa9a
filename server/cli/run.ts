import { randomUUID } from 'node:crypto';
import { setImmediate as breathe } from 'node:timers/promises';
import { Refusal } from '@/lib/errors';
import type { Managed } from '@/lib/manifest/managed';
import { parseManifest } from '@/lib/manifest/parse';
import type { Manifest } from '@/lib/manifest/schema';
import { readParams } from '@/lib/params/schema';
import type { GivenParams } from '@/lib/params/types';
import { resolveParams } from '@/lib/params/values';
import { listedOutputs } from '@/lib/runs/in-order';
import type { FinalStatus, RunResult } from '@/lib/runs/types';
import { type LocalRunner, runBlocks, startLocalRunner } from './run-blocks';
import { type Block, openDocument, type RunDocument, storeManaged } from './run-document';
import { createReport, type Report } from './run-report';

export interface RunOptions {
  /** A page's last block to run, counted from 1. */
  until?: string;
  /** Each is `name=value`. */
  param?: string[];
  write?: boolean;
  json?: boolean;
  root?: string;
}

function blocksUntil({ blocks }: RunDocument, name: string, until: string | undefined): Block[] {
  if (blocks.length === 0) throw new Refusal('bad_input', `${name} has no vance-compose blocks to run.`);
  if (until === undefined) return blocks;
  if (!/^[1-9]\d*$/.test(until) || Number(until) > blocks.length) {
    throw new Refusal('bad_input', `--until must be a block number from 1 to ${blocks.length}.`);
  }
  return blocks.slice(0, Number(until));
}

export function pairsOf(pairs: string[]): GivenParams {
  return Object.fromEntries(
    pairs.map((pair) => {
      const at = pair.indexOf('=');
      if (at < 1) throw new Refusal('bad_input', `--param takes name=value, not "${pair}".`);
      return [pair.slice(0, at), pair.slice(at + 1)];
    }),
  );
}

function managedFor(manifest: Manifest | undefined, result: RunResult): Managed | null {
  const output = listedOutputs(result);
  return !manifest?.output && output.length > 0 ? { output } : null;
}

function statusOf(results: Map<number, RunResult>): FinalStatus {
  return [...results.values()].at(-1)?.status ?? 'success';
}

function printJson(isPage: boolean, blocks: Block[], results: Map<number, RunResult>): void {
  const ended = (status: FinalStatus) => ({
    runId: randomUUID(),
    running: false,
    status,
    success: status === 'success',
  });
  const shapes = blocks.map((_, index) => {
    const result = results.get(index);
    return result ? { ...ended(result.status), ...result } : { status: 'skipped' };
  });
  console.log(JSON.stringify(isPage ? { ...ended(statusOf(results)), blocks: shapes } : shapes[0]));
}

/** `damogran run`. Gives the exit code. */
export async function runFile(name: string, options: RunOptions): Promise<number> {
  const document = await openDocument(name, options.root);
  const blocks = blocksUntil(document, name, options.until);
  const report = createReport(Boolean(options.json));
  const local = await startLocalRunner(document, report);
  return checkAndRun(name, options, { document, blocks, report, local }).finally(local.close);
}

async function checkAndRun(
  name: string,
  options: RunOptions,
  {
    document,
    blocks,
    report,
    local,
  }: { document: RunDocument; blocks: Block[]; report: Report; local: LocalRunner },
): Promise<number> {
  const manifests = new Map<number, Manifest>();
  for (const [index, block] of blocks.entries()) {
    const parsed = parseManifest(block.source);
    if (parsed.ok) {
      if (!parsed.manifest.autoRun && document.isPage) continue;
      // The first interpreter loads its libraries while the other blocks are checked.
      if (manifests.size === 0) local.runner.warm(document.scope, [parsed.manifest]);
      manifests.set(index, parsed.manifest);
      await breathe();
      continue;
    }
    const { line, column, message } = parsed.error;
    const error = `${name}, line ${block.line + line}, column ${column}: ${message}`;
    report.say(error);
    const result: RunResult = { status: 'failure', workspace: '', error, log: '', tasks: [] };
    if (options.json) printJson(document.isPage, blocks, new Map([[index, result]]));
    return 2;
  }

  const declared = document.isPage ? document.frontMatter.params : manifests.get(0)?.params;
  const params = resolveParams(readParams(declared), pairsOf(options.param ?? []));
  const results = await runBlocks(local, document, manifests, params, report);
  if (options.json) printJson(document.isPage, blocks, results);
  if (options.write) {
    const changes = new Map(
      [...results].map(([index, result]) => [index, managedFor(manifests.get(index), result)]),
    );
    for (const index of await storeManaged(document, changes)) {
      console.error(`Block ${index + 1} of ${name} changed during the run, so its outputs were not stored.`);
    }
  }
  return statusOf(results) === 'success' ? 0 : 1;
}
