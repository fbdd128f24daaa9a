import { splitCredential } from '../secrets';
import type { BackendJob } from '../targets/types';

/** What one git command needs in order to sign in. */
export interface SignIn extends Required<Pick<BackendJob, 'env' | 'secrets'>> {
  settings: string[];
}

const answerFromEnvironment = `!f() { printf 'username=%s\\npassword=%s\\n' "$GIT_USER" "$GIT_PASSWORD"; }; f`;

export function signIn(url: string, secret: string): SignIn {
  if (!/^https?:/i.test(url) || !URL.canParse(url)) throw new Error('"credentialAlias" needs an https: URL.');
  const { user, password } = splitCredential(secret);
  return {
    // The empty value drops any helper that would store it, and ours answers for this host alone.
    settings: [
      'credential.helper=',
      `credential.${new URL(url).origin}.helper=${answerFromEnvironment}`,
      'fetch.recurseSubmodules=false',
    ],
    env: { GIT_ALLOW_PROTOCOL: 'http:https', GIT_CONFIG_GLOBAL: '/dev/null' },
    secrets: { GIT_USER: user, GIT_PASSWORD: password },
  };
}

const harmless = [
  /^core\.(repositoryformatversion|filemode|bare|logallrefupdates|ignorecase|precomposeunicode|symlinks)$/,
  /^core\.(autocrlf|eol|quotepath|hookspath)$/,
  /^remote\..+\.(url|fetch)$/,
  /^submodule\..+\.(url|active)$/,
  /^push\.(default|autosetupremote)$/,
  /^(branch|user|pull|commit|credential|color|advice)\./,
];

/** Any task can write a repository's settings, and many of them run a program or reroute a request. */
export function refuseRiskySettings(names: string[]): void {
  const risky = names.find((name) => name && !harmless.some((pattern) => pattern.test(name)));
  if (!risky) return;
  throw new Error(
    `The folder's git setting "${risky}" could expose the credential. Remove it with "git config --unset", ` +
      'or start over with "clear: true".',
  );
}
