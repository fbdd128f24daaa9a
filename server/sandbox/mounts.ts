import { existsSync, lstatSync, readdirSync, readlinkSync, realpathSync } from 'node:fs';
import { homedir } from 'node:os';
import { dirname, join, relative } from 'node:path';
import { isWithin } from './folders';

const SYSTEM = [
  '/usr',
  '/bin',
  '/sbin',
  '/lib',
  '/lib32',
  '/lib64',
  '/nix/store',
  '/var/lib/texmf',
  '/var/cache/fontconfig',
  '/sys/devices/system/cpu',
];

/** The rest of /etc can hold the operator's credentials. */
const SETTINGS =
  /^(alternatives|fonts|ld\.so\..*|localtime|timezone|passwd|group|nsswitch\.conf|hosts|resolv\.conf|protocols|services|mime\.types|os-release|papersize|paperspecs|R|texmf|matplotlibrc|python3.*|java.*|ImageMagick.*|crypto-policies)$/;
const CERTIFICATES = [
  '/etc/ssl/certs',
  '/etc/ssl/cert.pem',
  '/etc/ssl/openssl.cnf',
  '/etc/pki/ca-trust',
  '/etc/pki/tls/certs',
  '/etc/ca-certificates',
];
const CREDENTIALS = ['pip.conf', '.condarc', 'etc/npmrc', 'etc/gitconfig'];

/** Of a prefix that also holds personal files, only the parts with programs are shown. */
function narrowed(prefix: string, home: string): string[] {
  const personal = isWithin(prefix, home) || prefix === join(home, '.local');
  return personal
    ? ['bin', 'lib', 'lib64', 'include', 'pyvenv.cfg'].map((part) => join(prefix, part))
    : [prefix];
}

/** bubblewrap's arguments for all that a task may read: the system and `extra`, less the home folder and `hidden`. */
export function readOnlyMounts(extra: string[], hidden: string[]): string[] {
  const links = SYSTEM.filter((path) => lstatSync(path, { throwIfNoEntry: false })?.isSymbolicLink());
  const settings = readdirSync('/etc').filter((name) => SETTINGS.test(name));
  const wanted = [...SYSTEM, ...CERTIFICATES, ...settings.map((name) => `/etc/${name}`)]
    .concat(extra.flatMap((prefix) => narrowed(prefix, homedir())))
    .filter((path) => existsSync(path));
  const secret = [homedir(), ...hidden]
    .filter((path) => path !== '/' && existsSync(path))
    .map((path) => realpathSync(path));

  const steps: { at: string; args: string[] }[] = links.map((at) => ({
    at,
    args: ['--symlink', readlinkSync(at), at],
  }));
  for (const at of new Set(wanted)) {
    const source = realpathSync(at);
    const masked = secret.some((path) => isWithin(path, source));
    if (links.includes(at) || (!masked && wanted.some((other) => other !== at && isWithin(other, at))))
      continue;
    steps.push({ at, args: ['--ro-bind', source, at] });
    for (const path of secret.filter((path) => isWithin(source, path))) {
      const mask = join(at, relative(source, path));
      steps.push({ at: mask, args: ['--tmpfs', mask] });
    }
    for (const file of CREDENTIALS.map((name) => join(at, name))) {
      if (existsSync(file) && lstatSync(file).isFile())
        steps.push({ at: file, args: ['--dev-bind', '/dev/null', file] });
    }
  }
  // Outer before inner, so that an interpreter inside a hidden folder is mounted over the mask.
  // A parent folder that bubblewrap makes by itself is closed to other users.
  return steps
    .sort((a, b) => a.at.length - b.at.length)
    .flatMap(({ at, args }) => ['--dir', dirname(at), ...args]);
}
