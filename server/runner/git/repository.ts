import { limits } from '@/lib/limits';
import { workspacePath } from '@/lib/manifest/uri';
import type { Exit } from '@/server/sandbox/types';
import { StepFailure } from '../context';
import { createLog } from '../log';
import type { BackendJob } from '../targets/types';
import type { RunRequest } from '../types';
import { refuseRiskySettings, signIn } from './credential';

export interface Repository {
  /** The working tree, in the workspace. */
  folder: string;
  url: string;
  branch?: string;
  credentialAlias?: string;
}

/** What git work needs of the machine that it is done on. */
export interface GitContext extends Pick<RunRequest, 'author' | 'signal'> {
  runGit(args: string[], job: BackendJob): Promise<Exit>;
  print(output: Uint8Array | string): void;
  /** What a `credentialAlias` can name. Left out where git signs in by itself. */
  secrets?: Map<string, string>;
}

export interface Answer {
  ok: boolean;
  printed: string;
  /** Git's own words for why it failed. */
  reason: string;
}

export interface Git {
  /** Asks quietly. Null when git says no. */
  ask(...args: string[]): Promise<string | null>;
  /** Shows what git prints, and leaves a failure to the caller. */
  attempt(...args: string[]): Promise<Answer>;
  run(...args: string[]): Promise<string>;
  /** Makes the folder and an empty repository in it. */
  init(): Promise<void>;
}

/** Only these are given the credential. */
const networkCommands = new Set(['fetch', 'ls-remote', 'push']);

function reasonIn(printed: string, { secrets }: GitContext): string | undefined {
  if (/could not read (Username|Password)/.test(printed)) {
    const advice = secrets
      ? 'Name a secret that holds them in "credentialAlias".'
      : "Give them to the machine's git, with a credential helper or an SSH key.";
    return `The repository asks for credentials. ${advice}`;
  }
  const lines = printed.match(/^(fatal: |error: |CONFLICT | ! |\t).*/gm)?.slice(0, 6);
  return lines
    ?.map((line) =>
      line
        .replace(/^(fatal: |error: | ! )/, '')
        .replace(/\s+/g, ' ')
        .trim(),
    )
    .join(' ');
}

export function gitIn({ folder, url, credentialAlias }: Repository, context: GitContext): Git {
  const { author = { name: 'Damogran', email: 'damogran@localhost' }, signal } = context;
  const path = `./${workspacePath(folder)}`;
  const secret = credentialAlias && context.secrets?.get(credentialAlias);
  const settings = [
    `user.name=${author.name}`,
    `user.email=${author.email}`,
    'core.hooksPath=/dev/null',
    'core.fsmonitor=false',
    'maintenance.auto=false',
  ];

  async function git(where: string[], args: string[], show: boolean): Promise<Answer> {
    const credential = secret && networkCommands.has(args[0] ?? '') ? signIn(url, secret) : null;
    if (credential) {
      refuseRiskySettings(
        succeeded(await git(where, ['config', '--local', '--list', '--name-only'], false)).split('\n'),
      );
    }
    const log = createLog();
    const options = [...settings, ...(credential?.settings ?? [])].flatMap((setting) => ['-c', setting]);
    const exit = await context.runGit([...options, ...where, ...args], {
      env: { GIT_TERMINAL_PROMPT: '0', GIT_ADVICE: '0', LANGUAGE: 'en', ...credential?.env },
      secrets: credential?.secrets,
      deadlineSeconds: limits.provisionSeconds,
      signal,
      onOutput(bytes) {
        log.write(bytes);
        if (show) context.print(bytes);
      },
    });
    const printed = log.text().trimEnd();
    const reason = reasonIn(printed, context) ?? exit.error ?? '';
    if (exit.status !== 'success' && exit.status !== 'failure')
      throw new StepFailure(exit.status, exit.error ?? reason);
    return { ok: exit.status === 'success', printed, reason };
  }

  function succeeded({ ok, printed, reason }: Answer): string {
    if (!ok) throw new Error(reason);
    return printed;
  }

  // Naming .git keeps git from taking a repository further up for this folder's.
  const inside = ['-C', path, '--git-dir=.git', '--work-tree=.'];
  return {
    async ask(...args) {
      const { ok, printed } = await git(inside, args, false);
      return ok ? printed : null;
    },
    attempt: (...args) => git(inside, args, true),
    run: async (...args) => succeeded(await git(inside, args, args[0] !== 'ls-remote')),
    async init() {
      succeeded(await git([], ['init', '--quiet', '--initial-branch=main', path], true));
    },
  };
}
