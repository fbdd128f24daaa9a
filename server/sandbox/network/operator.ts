import { existsSync, readFileSync } from 'node:fs';
import { homedir } from 'node:os';
import { dirname, join } from 'node:path';
import { unescape as decode } from 'node:querystring';
import { parse } from 'ini';

type Env = Record<string, string | undefined>;

export interface Index {
  /** The variable that tells a task's installer about it. */
  variable: string;
  /** Without credentials. */
  url: URL;
  authorization?: string;
}

/** The network settings that the operator's own tools use. */
export interface Operator {
  proxies: { 'http:'?: URL; 'https:'?: URL };
  noProxy: string;
  indexes: Index[];
  /** Passed on to tasks as they are. */
  variables: Record<string, string>;
  /** The files and folders that those variables name. */
  files: string[];
}

const CERTIFICATE_VARIABLES = [
  'SSL_CERT_FILE',
  'SSL_CERT_DIR',
  'REQUESTS_CA_BUNDLE',
  'CURL_CA_BUNDLE',
  'GIT_SSL_CAINFO',
  'NODE_EXTRA_CA_CERTS',
];

export function basicAuthorization({ username, password }: URL): string | undefined {
  if (!username && !password) return undefined;
  return `Basic ${Buffer.from(`${decode(username)}:${decode(password)}`).toString('base64')}`;
}

function readIni(path: string | undefined): Record<string, unknown> {
  try {
    // pip lets a value go on in indented lines.
    return path ? parse(readFileSync(path, 'utf8').replace(/\r?\n[ \t]+(?=\S+:\/\/)/g, ' ')) : {};
  } catch {
    return {};
  }
}

function pipSettings(env: Env, home: string): (name: string) => string | undefined {
  const files = [
    '/etc/pip.conf',
    join(home, '.pip/pip.conf'),
    join(env.XDG_CONFIG_HOME ?? join(home, '.config'), 'pip/pip.conf'),
    env.PIP_CONFIG_FILE,
  ];
  const settings: Env = Object.assign(
    {},
    ...files.map(readIni).flatMap((file) => [file.global, file.install]),
  );
  return (name) =>
    env[`PIP_${name.toUpperCase().replaceAll('-', '_')}`] ??
    settings[name] ??
    settings[name.replaceAll('-', '_')];
}

function npmSettings(env: Env, home: string): Env {
  const files = [
    '/etc/npmrc',
    join(dirname(process.execPath), '../etc/npmrc'),
    env.NPM_CONFIG_USERCONFIG ?? join(home, '.npmrc'),
  ];
  const fromFiles = files.flatMap((file) => Object.entries(readIni(file)));
  const fromEnv = Object.entries(env).flatMap(([name, value]) =>
    /^npm_config_/i.test(name) ? [[name.slice(11).toLowerCase(), value]] : [],
  );
  const expand = (value: unknown) => String(value).replace(/\$\{(\w+)\}/g, (_, name) => env[name] ?? '');
  return Object.fromEntries([...fromFiles, ...fromEnv].map(([name, value]) => [name, expand(value)]));
}

function indexesAt(variable: string, addresses = ''): Index[] {
  return addresses
    .split(/\s+/)
    .filter((address) => /^https?:/.test(address) && URL.canParse(address))
    .map((address) => {
      const url = new URL(address);
      const authorization = basicAuthorization(url);
      return { variable, url: Object.assign(url, { username: '', password: '' }), authorization };
    });
}

function withNpmCredentials(index: Index, npm: Env): Index {
  const address = `//${index.url.host}${index.url.pathname.replace(/\/?$/, '/')}`;
  const find = (suffix: string) =>
    Object.entries(npm).find(
      ([name]) =>
        name.endsWith(suffix) && address.startsWith(name.slice(0, -suffix.length).replace(/\/?$/, '/')),
    )?.[1];
  const [token, basic] = [find(':_authToken'), find(':_auth')];
  return {
    ...index,
    authorization: (token && `Bearer ${token}`) || (basic && `Basic ${basic}`) || index.authorization,
  };
}

export function readOperator(env: Env = process.env): Operator {
  const home = env.HOME ?? homedir();
  const [pip, npm] = [pipSettings(env, home), npmSettings(env, home)];
  const proxy = (name: string) => {
    const address = (env[name] || env[name.toUpperCase()] || '').replace(/^(?!\w+:\/\/)/, 'http://');
    return /^https?:/.test(address) && URL.canParse(address) ? new URL(address) : undefined;
  };
  const paths = [
    ...CERTIFICATE_VARIABLES.map((name) => [name, env[name]]),
    ['PIP_CERT', pip('cert')],
    ['PIP_FIND_LINKS', pip('find-links')],
    ['NPM_CONFIG_CAFILE', npm.cafile],
  ].filter((pair): pair is [string, string] => Boolean(pair[1]?.startsWith('/') && existsSync(pair[1])));
  const trusted = pip('trusted-host');
  return {
    proxies: { 'http:': proxy('http_proxy'), 'https:': proxy('https_proxy') },
    noProxy: env.no_proxy ?? env.NO_PROXY ?? '',
    indexes: [
      ...indexesAt('PIP_INDEX_URL', pip('index-url')),
      ...indexesAt('PIP_EXTRA_INDEX_URL', pip('extra-index-url')),
      ...indexesAt('PIP_FIND_LINKS', pip('find-links')),
      ...indexesAt('UV_INDEX_URL', env.UV_DEFAULT_INDEX ?? env.UV_INDEX_URL ?? pip('index-url')),
      ...indexesAt('UV_EXTRA_INDEX_URL', env.UV_EXTRA_INDEX_URL ?? pip('extra-index-url')),
      ...indexesAt('NPM_CONFIG_REGISTRY', npm.registry).map((index) => withNpmCredentials(index, npm)),
    ],
    variables: { ...Object.fromEntries(paths), ...(trusted && { PIP_TRUSTED_HOST: trusted }) },
    files: paths.map(([, path]) => path),
  };
}
