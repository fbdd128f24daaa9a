import { Refusal } from '@/lib/errors';
import { limits } from '@/lib/limits';
import type { GivenParams, Param, ParamType, ParamValue, ParamValues } from './types';

/** A value, or what was expected in its place. */
export type Reading = { value: ParamValue } | { expected: string };

const DECIMAL = /^[+-]?(\d+(\.\d*)?|\.\d+)(e[+-]?\d+)?$/i;

export function isDate(text: string): boolean {
  // Date takes 30 February for a day in March.
  return /^\d{4}-\d\d-\d\d$/.test(text) && new Date(text).toJSON()?.startsWith(text) === true;
}

/** Each also takes its value as text, which is all that a command line or a form field can give. */
const readers: Record<ParamType, (text: string, param: Param) => Reading> = {
  text(text) {
    if (text.length > limits.paramCharacters)
      return { expected: `at most ${limits.paramCharacters.toLocaleString('en')} characters long` };
    return /[\0\p{Cs}]/u.test(text) ? { expected: 'text without NUL or broken characters' } : { value: text };
  },
  number(text, { min = -Infinity, max = Infinity }) {
    const value = Number(text);
    if (!DECIMAL.test(text.trim()) || !Number.isFinite(value)) return { expected: 'a number, such as 12.5' };
    if (/^[+-]?\d+$/.test(text.trim()) && !Number.isSafeInteger(value))
      return { expected: 'a number of at most 15 digits' };
    if (value < min) return { expected: `at least ${min}` };
    return value > max ? { expected: `at most ${max}` } : { value };
  },
  boolean: (text) =>
    /^(true|false)$/i.test(text) ? { value: text.toLowerCase() === 'true' } : { expected: 'true or false' },
  choice(text, { choices = [] }) {
    const value = choices.find((choice) => String(choice) === text);
    return value === undefined ? { expected: `one of: ${choices.join(', ')}` } : { value };
  },
  date: (text) => (isDate(text) ? { value: text } : { expected: 'a date, written as 2026-03-31' }),
};

export function readValue(param: Param, given: unknown): Reading {
  if (typeof given === 'object') return { expected: 'a single value' };
  return readers[param.type](String(given), param);
}

export function quoted(value: unknown): string {
  const text = JSON.stringify(value);
  return text.length > 60 ? `${text.slice(0, 60)}…` : text;
}

function entryOf(given: GivenParams, name: string): unknown {
  return Object.hasOwn(given, name) ? (given[name] ?? undefined) : undefined;
}

/** The defaults, overlaid with those of `chosen` that still fit: `params:` may have changed since they were set. */
export function withDefaults(params: Param[], chosen: GivenParams = {}): ParamValues {
  return Object.fromEntries(
    params.flatMap((param) => {
      const given = entryOf(chosen, param.name);
      const reading = given === undefined ? undefined : readValue(param, given);
      const value = reading && 'value' in reading ? reading.value : param.default;
      return value === undefined ? [] : [[param.name, value]];
    }),
  );
}

/** What is worth storing of `values`. The rest goes on following its default. */
export function withoutDefaults(params: Param[], values: ParamValues): ParamValues {
  const defaults = withDefaults(params);
  return Object.fromEntries(Object.entries(values).filter(([name, value]) => defaults[name] !== value));
}

/** Refuses a name that is not declared, and a value that does not fit. Null stands for the default. */
export function checkGiven(params: Param[], given: GivenParams): void {
  for (const [name, value] of Object.entries(given)) {
    const param = params.find((one) => one.name === name);
    if (!param) {
      const known = params.length
        ? `Use one of: ${params.map((one) => one.name).join(', ')}.`
        : 'Declare it under "params:" first.';
      throw new Refusal('bad_input', `There is no parameter ${quoted(name)}. ${known}`);
    }
    if (value === null || value === undefined) continue;
    const reading = readValue(param, value);
    if ('expected' in reading)
      throw new Refusal(
        'bad_input',
        `The parameter "${name}" cannot be ${quoted(value)}. It must be ${reading.expected}.`,
      );
  }
}

/** A value for every parameter, or a refusal that says which one is at fault. */
export function resolveParams(params: Param[], given: GivenParams = {}): ParamValues {
  checkGiven(params, given);
  const values = withDefaults(params, given);
  const missing = params.find(({ name }) => !Object.hasOwn(values, name));
  if (missing) throw new Refusal('bad_input', `The parameter "${missing.name}" needs a value.`);
  return values;
}

/** The names of the parameters that a run had, and that now have another value or none. */
export function changedParams(ran: ParamValues, now: ParamValues): string[] {
  return Object.keys(ran).filter((name) => ran[name] !== now[name]);
}

/** The prefix keeps every variable that changes how a program behaves, such as PATH or BASH_ENV, out of reach. */
export function variableOf(name: string): string {
  return `PARAM_${name.toUpperCase()}`;
}

export function environmentOf(values: ParamValues): Record<string, string> {
  return Object.fromEntries(Object.entries(values).map(([name, value]) => [variableOf(name), String(value)]));
}
