import { setImmediate as breathe } from 'node:timers/promises';
import { LRUCache } from 'lru-cache';
import { Refusal } from '@/lib/errors';
import { describeManifestError, type ParsedManifest, parseManifest } from '@/lib/manifest/parse';
import type { ExportEntry, Manifest } from '@/lib/manifest/schema';
import { schemeOf } from '@/lib/manifest/uri';
import { readSettings, type Settings } from './settings';
import type { Page } from './types';

/** One phase: a block, or one of its git exports. */
export interface Step {
  id: string;
  index: number;
  label: string;
  manifest: Manifest;
}

/** Phases that close together: a block, and if it owns paths, the gates right after it. */
export type Stage = [Step, ...Step[]];

export interface Plan {
  settings: Settings;
  /** Every block, and those of them that run. */
  blocks: Step[];
  running: Step[];
  stages: Stage[];
  /** Git exports, which wait for all gates. */
  exports: Step[];
  /** Those whose files are in the snapshot. */
  workspaces: string[];
}

export const blockId = (index: number): string => `block-${index + 1}`;
export const gatesAmong = (steps: Step[]): Step[] => steps.filter(({ manifest }) => manifest.gate);
export const idsOf = (steps: Step[]): string[] => steps.map(({ id }) => id);

const parsed = new LRUCache<string, ParsedManifest>({
  maxSize: 4_000_000,
  sizeCalculation: (_, source) => source.length + 500,
  memoMethod: (source) => parseManifest(source),
});

const isGit = ({ to }: ExportEntry): boolean => schemeOf(to) === 'git';
const lasts = ({ workspace }: Manifest): boolean =>
  workspace.target === 'WORK' && workspace.type !== 'ephemeral';

async function readBlock(source: string, index: number): Promise<Step> {
  if (!parsed.has(source)) await breathe();
  const read = parsed.memo(source);
  const name = `Block ${index + 1}`;
  if (!read.ok) throw new Refusal('bad_input', `${name}: ${describeManifestError(read.error)}`);
  const { manifest } = read;
  return {
    id: blockId(index),
    index,
    manifest,
    label: manifest.title ? `${name} (${manifest.title})` : name,
  };
}

function problemOf({ manifest, index }: Step, running: Step[], hasGates: boolean): string | undefined {
  const { gate, owns, workspace } = manifest;
  if (gate && owns.length > 0) return 'a gate only checks. Put "owns" on the block before it.';
  if (gate && workspace.target !== 'WORK')
    return 'a gate needs the WORK target, as no snapshot holds the files of another machine.';
  if (owns.length > 0 && (!lasts(manifest) || workspace.delete))
    return '"owns" needs a workspace on the WORK target that outlasts the block.';
  if (!hasGates || !manifest.export.some(isGit)) return undefined;
  const isWiped = running.some(({ manifest: { workspace: later }, index: at }) => {
    return at > index && later.name === workspace.name && (later.clear || later.delete);
  });
  if (!isWiped && workspace.type !== 'ephemeral') return undefined;
  return 'its git export waits for the gates, so its workspace must last until the end of the page.';
}

function exportsOf({ id, index, label, manifest }: Step): Step[] {
  return manifest.export.filter(isGit).map((entry, at) => ({
    id: `${id}-export-${at + 1}`,
    index,
    label: `Git export of ${label}`,
    manifest: {
      ...{ title: 'Git export', showSource: false, autoRun: true, gate: false, owns: [] },
      workspace: { ...manifest.workspace, clear: false },
      ...{ state: [], import: [], tasks: [], export: [entry] },
    },
  }));
}

function withoutGitExports(step: Step): Step {
  return { ...step, manifest: { ...step.manifest, export: step.manifest.export.filter((it) => !isGit(it)) } };
}

function stagesOf(steps: Step[]): Stage[] {
  const stages: Stage[] = [];
  for (const step of steps) {
    const last = stages.at(-1);
    if (step.manifest.gate && last?.[0].manifest.owns.length) last.push(step);
    else stages.push([step]);
  }
  return stages;
}

/** Refuses, before anything runs, a page that could never be verified. */
export async function planOf({ name, sources, frontMatter }: Page): Promise<Plan> {
  const settings = readSettings(frontMatter);
  const blocks: Step[] = [];
  for (const [index, source] of sources.entries()) blocks.push(await readBlock(source, index));
  const running = blocks.filter(({ manifest }) => manifest.autoRun);
  if (running.length === 0) throw new Refusal('bad_input', `"${name}" has no compose blocks to run.`);
  const hasGates = gatesAmong(blocks).length > 0;
  for (const step of running) {
    const problem = problemOf(step, running, hasGates);
    if (problem) throw new Refusal('bad_input', `${step.label}: ${problem}`);
  }
  const lasting = running.filter(({ manifest }) => lasts(manifest));
  return {
    ...{ settings, blocks, running },
    stages: stagesOf(hasGates ? running.map(withoutGitExports) : running),
    exports: hasGates ? running.flatMap(exportsOf) : [],
    workspaces: [...new Set(lasting.map(({ manifest }) => manifest.workspace.name))].sort(),
  };
}
