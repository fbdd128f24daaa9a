import { parse, YAMLParseError } from 'yaml';
import type { z } from 'zod';
import { messageOf, Refusal } from '@/lib/errors';

/** Matches strings too, so that what looks like a number inside one is passed over. */
const LOSSY_NUMBER = /"[^"\\]*(?:\\.[^"\\]*)*"|(-?\d[\d.eE+-]{15,}|NaN|-?Infinity)/g;

/** Reads long ids, which a double would round, and Python's NaN and Infinity as text. */
export function parseJson(text: string): unknown {
  if (!/\d{16}|NaN|Infinity/.test(text)) return JSON.parse(text);
  return JSON.parse(text.replace(LOSSY_NUMBER, (match, number?: string) => (number ? `"${number}"` : match)));
}

/** Reads YAML or JSON. YAML's scalars stay as typed, so that a postcode keeps its leading zero. */
export function parseStructured(text: string): unknown {
  try {
    return parseJson(text);
  } catch {
    // All JSON is YAML, and the slower YAML parser can say where the mistake is.
  }
  try {
    return parse(text, { schema: 'failsafe', customTags: ['null'], merge: true, logLevel: 'error' });
  } catch (error) {
    const reason = messageOf(error).split('\n')[0]?.replace(/:$/, '');
    throw new Refusal(
      'bad_input',
      error instanceof YAMLParseError ? `${reason}.` : `Cannot be read: ${reason}`,
    );
  }
}

/** Checks `data` against a kind's shape, and names the first place where it does not fit. */
export function checkShape<T>(kind: string, shape: z.ZodType<T>, data: unknown): T {
  const checked = shape.safeParse(data);
  if (checked.success) return checked.data;
  const [issue] = checked.error.issues;
  const place = issue?.path.map((key) => (typeof key === 'number' ? `[${key}]` : `.${String(key)}`)).join('');
  const where = place ? `${place.replace(/^\./, '')}: ` : '';
  throw new Refusal('bad_input', `This is not a ${kind}. ${where}${issue?.message}`);
}
