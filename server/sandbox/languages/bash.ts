import { requireProgram } from '../programs';
import { readReport } from '../report';
import type { Driver } from './types';

function quote(text: string): string {
  return `'${text.replaceAll("'", `'\\''`)}'`;
}

function exportsOf(env: Record<string, string>): string {
  return Object.entries(env)
    .map(([name, value]) => `export ${name}=${quote(value)}\n`)
    .join('');
}

export function commandRequest(argv: string[], folder: string, env: Record<string, string>): string {
  return `${exportsOf(env)}__dg_command ${[`./${folder}`, ...argv].map(quote).join(' ')}`;
}

/** Variables that bash keeps for itself. */
const OWN =
  /^(BASH(_.*|PID|OPTS)?|COMP_WORDBREAKS|DIRSTACK|EPOCH(SECONDS|REALTIME)|FUNCNAME|GROUPS|HISTCMD|LINENO|OLDPWD|OPT(ARG|IND)|PIPESTATUS|PWD|S?RANDOM|SECONDS|SHELLOPTS|_)$/;

function declarations(dump: string): Map<string, string> {
  const fields = dump.split('\0');
  const pairs = fields.flatMap((name, index): [string, string][] =>
    index % 2 === 0 && name && !OWN.test(name) ? [[name, fields[index + 1] ?? '']] : [],
  );
  return new Map(pairs);
}

export const bash: Driver = {
  argv: ({ view }) => [requireProgram('bash'), '--noprofile', '--norc', `${view.drivers}/bash.sh`, view.job],

  begin(box, { code, state, secrets = {} }, env) {
    const values = {
      code,
      exports: exportsOf(env),
      stateful: state ? 'yes' : '',
      header: state?.header ?? '',
      footer: state?.footer ?? '',
      cache: state?.cache ?? '',
    };
    const lines = Object.entries(values).map(([name, value]) => `__dg_${name}=${quote(value)}`);
    // `$(...)` drops a secret's final newline.
    const hidden = Object.values(secrets).map((value) => value.trim());
    box.send(`${lines.join('\n')}\n__dg_secrets=(${hidden.filter(Boolean).map(quote).join(' ')})`);
    box.endInput();
  },

  async cache(box, { env, secrets }) {
    const [before, after] = await Promise.all([readReport(box, 'before'), readReport(box, 'after')]);
    if (before === undefined || after === undefined) return undefined;
    const baseline = declarations(before);
    const given = { ...env, ...secrets };
    return (
      [...declarations(after)]
        .filter(([name, declaration]) => !Object.hasOwn(given, name) && baseline.get(name) !== declaration)
        // A variable that came back read-only would make the script that sets it fail the next time.
        .map(([, declaration]) =>
          declaration.replace(/^declare -(\w*)r(\w*)/, (_, a, b) => `declare -${a + b || '-'}`),
        )
        .join('')
    );
  },

  explain(lastOutput) {
    const complaints = [
      ...lastOutput.matchAll(/^\S*\/script: line (\d+): (?!`)(.+)\n(?:.*: line \1: `.*\n)?(?![\s\S])/gm),
    ];
    const [, line, error] = complaints.at(-1) ?? [];
    return error ? { error, errorLine: Number(line) } : undefined;
  },
};
