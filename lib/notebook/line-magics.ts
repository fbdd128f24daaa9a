/** What the translation of one cell knows, and collects. */
export interface Translating {
  /** The notebook's Python names, which a shell line may use as `{name}` or `$name`. */
  names: Set<string>;
  /** The modules that the translated lines need. */
  imports: Set<string>;
  packages: string[];
}

/** Gives Python, a comment where nothing needs doing, or undefined where there is no translation. */
type Magic = (rest: string, cell: Translating) => string | undefined;

const literal = (text: string): string => JSON.stringify(text);
const unquoted = (text: string): string => text.replace(/^(["'])(.*)\1$/, '$2');

function using(cell: Translating, module: string, code: string): string {
  cell.imports.add(module);
  return `${module}.${code}`;
}

/** A Python expression for text in which IPython would fill in values. */
export function filledIn(text: string, { names }: Pick<Translating, 'names'>): string {
  const parts: string[] = [];
  let plain = '';
  for (const [piece, braced, head, dollar] of text.matchAll(
    /\{\{|\}\}|\$\$|(?<!\$)\{(([A-Za-z_]\w*)[^{}$:;]*)\}|\$([A-Za-z_]\w*)|[\s\S]/g,
  )) {
    const inQuotes = dollar !== undefined && plain.split("'").length % 2 === 0;
    if (names.has(head ?? dollar ?? '') && !inQuotes) {
      parts.push(...(plain ? [literal(plain)] : []), `str(${braced ?? dollar})`);
      plain = '';
    } else plain += /^(\{\{|\}\}|\$\$)$/.test(piece) ? piece[0] : piece;
  }
  return [...parts, ...(plain || parts.length === 0 ? [literal(plain)] : [])].join(' + ');
}

export const isInstall = (command: string): boolean =>
  /^\s*(?:(?:python3?|\{sys\.executable\}) -m |uv )?(?:pip3?|conda|mamba) +install\b/.test(command);

const HARMLESS_OPTION = /^(-q+|-U|--quiet|--upgrade|--user|--no-cache-dir)$/;
const REQUIREMENT = /^[A-Za-z\d][\w.-]*(\[[\w,-]+\])?([<>=!~]=?[\w.*,<>=!~]+)?$/;

function install(command: string, cell: Translating): string | undefined {
  const words = /\bpip3? +install +(.*?)(?: +(?:#|&?>|2>).*)?$/.exec(command)?.[1]?.trim().split(/ +/) ?? [];
  const packages = words.filter((word) => !HARMLESS_OPTION.test(word)).map(unquoted);
  if (packages.length === 0 || !packages.every((one) => REQUIREMENT.test(one) && !one.endsWith('.whl')))
    return undefined;
  cell.packages.push(...packages);
  return `# The workspace installs: ${packages.join(' ')}`;
}

/** The semicolon keeps the call's value from being shown. */
export const shell: Magic = (command, cell) =>
  isInstall(command)
    ? install(command, cell)
    : using(cell, 'subprocess', `run(["bash", "-c", ${filledIn(command, cell)}]);`);

const shellLines: Magic = (command, cell) =>
  using(cell, 'subprocess', `getoutput(${filledIn(command, cell)}).splitlines()`);

export function timed(code: string, cell: Translating): string {
  const timer = using(cell, 'timeit', `Timer(${literal(code)}, globals=globals())`);
  return `print("%d loops in %.3g s" % ${timer}.autorange())`;
}

const needless =
  (name: string): Magic =>
  (rest) =>
    `# Not needed here: %${name} ${rest}`.trimEnd();

const magics: Record<string, Magic> = {
  ...Object.fromEntries(['matplotlib', 'config', 'autosave', 'xmode'].map((name) => [name, needless(name)])),
  ...Object.fromEntries(
    ['ls', 'cat', 'cp', 'mv', 'rm', 'mkdir', 'rmdir', 'pip'].map((name): [string, Magic] => [
      name,
      (rest, cell) => shell(`${name} ${rest}`.trim(), cell),
    ]),
  ),
  time: (rest) => (/^[!%]/.test(rest) ? undefined : rest || '# %time'),
  timeit: (rest, cell) => {
    const code = rest.replace(/^(-[nr] *\d+ +)+/, '');
    return /^[-!%]/.test(code) ? undefined : timed(code, cell);
  },
  pwd: (_, cell) => using(cell, 'os', 'getcwd()'),
  cd: (rest, cell) =>
    /^($|[-~])/.test(rest) ? undefined : using(cell, 'os', `chdir(${filledIn(unquoted(rest), cell)})`),
  env(rest, cell) {
    const [, name, value] = /^(\w+)(?:[= ] *(.*))?$/.exec(rest) ?? [];
    if (!name) return undefined;
    const entry = using(cell, 'os', `environ[${literal(name)}]`);
    return value === undefined ? entry : `${entry} = ${filledIn(value, cell)}`;
  },
  run: (rest, cell) =>
    /^[\w./-]+\.py$/.test(rest)
      ? `globals().update(${using(cell, 'runpy', `run_path(${literal(rest)}, run_name="__main__")`)})`
      : undefined,
};

/** One logical line of IPython's own, without its indentation. */
export function translateLine(line: string, cell: Translating): string | undefined {
  const [, asked, askedAfter] = /^(?:\?\??([\w.]+)|([\w.]+)\?\??)$/.exec(line) ?? [];
  if (asked ?? askedAfter) return `help(${asked ?? askedAfter})`;
  if (isInstall(line)) return install(line, cell);
  const [, target = '', sign, rest = ''] = /^([\w., ]+=\s*)?(!!?|%)\s*(.*)$/s.exec(line) ?? [];
  if (sign === '!!' || (sign === '!' && target)) return target + shellLines(rest, cell);
  if (sign === '!') return shell(rest, cell);
  const [, name = '', argument = ''] = /^(\w+)\s*(.*)$/s.exec(rest) ?? [];
  if (!Object.hasOwn(magics, name) || (target && !['pwd', 'time'].includes(name))) return undefined;
  const python = magics[name]?.(argument, cell);
  return python && target + python;
}
