import { z } from 'zod';
import { Refusal } from '@/lib/errors';
import { limits } from '@/lib/limits';
import { describeIssue } from '@/lib/manifest/describe-issue';
import { nearMiss } from '@/lib/manifest/near-miss';
import { type Param, type ParamType, type ParamValue, paramTypes } from './types';
import { isDate, quoted, readValue, variableOf } from './values';

const scalar = z.custom<ParamValue>(
  (value) => typeof value !== 'object',
  'Give a single value, not a list or a mapping.',
);

const declaration = z.object({
  type: z.enum(paramTypes).optional(),
  default: scalar.optional(),
  label: z.coerce.string().optional(),
  description: z.coerce.string().optional(),
  choices: z.array(scalar).min(1).max(limits.paramChoices).optional(),
  min: z.number().optional(),
  max: z.number().optional(),
});

const isMapping = (value: unknown): value is Record<string, unknown> =>
  typeof value === 'object' && value !== null && !Array.isArray(value);

function impliedType({ default: value, choices, min, max }: z.output<typeof declaration>): ParamType {
  if (choices) return 'choice';
  if (typeof value === 'boolean') return 'boolean';
  if (typeof value === 'number' || (min ?? max) !== undefined) return 'number';
  return value !== undefined && isDate(value) ? 'date' : 'text';
}

/** A bare value is a default, and a bare list is the choices with the first as the default. */
function fieldsOf(entry: unknown): Record<string, unknown> {
  if (Array.isArray(entry)) return { choices: entry, default: entry[0] };
  const fields = isMapping(entry) ? entry : { default: entry };
  return Object.fromEntries(Object.entries(fields).filter(([, value]) => (value ?? null) !== null));
}

/** The parameter, or what is wrong with it. */
function readParam(name: string, entry: unknown): Param | string {
  if (!/^[A-Za-z]\w{0,63}$/.test(name))
    return 'A name starts with a letter, and has up to 64 letters, digits and "_". Use "label" for other words.';
  const fields = fieldsOf(entry);
  const known = Object.keys(declaration.shape);
  const unknown = Object.keys(fields).find((key) => !known.includes(key));
  if (unknown !== undefined) {
    const meant = nearMiss(unknown, known);
    return `Unknown key ${quoted(unknown)}. ${meant ? `Did you mean "${meant}"?` : `Use one of: ${known.join(', ')}.`}`;
  }
  const parsed = declaration.safeParse(fields, { reportInput: true, jitless: true });
  if (!parsed.success) return parsed.error.issues.map((issue) => describeIssue(issue).message)[0] ?? '';

  const param: Param = { ...parsed.data, name, type: parsed.data.type ?? impliedType(parsed.data) };
  const { type, choices, min = -Infinity, max = Infinity } = param;
  if ((type === 'choice') !== Boolean(choices)) return 'The type "choice" and "choices" go together.';
  if (type !== 'number' && (param.min ?? param.max) !== undefined) return '"min" and "max" are for numbers.';
  if (min > max) return '"min" is greater than "max".';
  if (param.default === undefined) return type === 'boolean' ? { ...param, default: false } : param;
  // YAML has already turned 01234 into 1234.
  if (type === 'text' && typeof param.default !== 'string') return 'Put quotes around its default.';
  const reading = readValue(param, param.default);
  return 'value' in reading
    ? { ...param, default: reading.value }
    : `Its default must be ${reading.expected}.`;
}

export type ParsedParams = { params: Param[] } | { problem: string; name?: string };

/** Reads `params:`, as it stands in a page's front matter or in a manifest. */
export function parseParams(declared: unknown): ParsedParams {
  if (declared === undefined || declared === null) return { params: [] };
  if (!isMapping(declared))
    return { problem: '"params" must be a mapping, with a "name: default" line for each.' };
  const entries = Object.entries(declared);
  if (entries.length > limits.params) return { problem: `There may be at most ${limits.params} parameters.` };
  const params: Param[] = [];
  for (const [name, entry] of entries) {
    const twin = params.find((other) => variableOf(other.name) === variableOf(name));
    const param = twin ? `It differs from "${twin.name}" only in case.` : readParam(name, entry);
    if (typeof param === 'string') return { name, problem: `Parameter ${quoted(name)}: ${param}` };
    params.push(param);
  }
  return { params };
}

export function readParams(declared: unknown): Param[] {
  const parsed = parseParams(declared);
  if ('problem' in parsed) throw new Refusal('bad_input', parsed.problem);
  return parsed.params;
}

/** `params:` as a field of a manifest. */
export const paramsField = z.unknown().superRefine((declared, context) => {
  const parsed = parseParams(declared);
  if ('problem' in parsed)
    context.addIssue({ code: 'custom', message: parsed.problem, path: parsed.name ? [parsed.name] : [] });
});
