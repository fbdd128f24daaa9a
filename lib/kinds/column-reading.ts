import type { ColumnType } from './table';

/** One way to understand a column's text. `key` gives a value's place in the order, or NaN if it does not fit. */
export interface Reading {
  type: ColumnType;
  /** Completes "it sorts as …". */
  described: string;
  key(value: string): number;
}

const MISSING = /^(|-|na|n\/a|nan|nat|null|none|#[a-z/0]+[!?]?)$/i;

export function isMissing(value: string): boolean {
  return value.length < 9 && MISSING.test(value);
}

function numbers(decimal: '.' | ',', described: string): Reading {
  const group = decimal === '.' ? "[, '’]" : "[. '’]";
  // A leading zero marks a code, such as a postcode, and not an amount.
  const whole = `0|[1-9]\\d*|[1-9]\\d{0,2}(?:${group}\\d{3})+`;
  const pattern = new RegExp(
    `^[-+]?(?:(?:${whole})(?:[${decimal}]\\d*)?|[${decimal}]\\d+)(?:e[-+]?\\d+)?$`,
    'i',
  );
  const groups = new RegExp(group, 'g');
  const key = (value: string): number => {
    if (/^-?inf(inity)?$/i.test(value)) return value.startsWith('-') ? -Infinity : Infinity;
    const bare = pattern.test(value)
      ? value
      : value
          .normalize('NFKC')
          .replace(/ ?[$€£¥%] ?/, '')
          .replace(/^−(.*)$|^\((.*)\)$|^(.*)-$/, '-$1$2$3');
    return pattern.test(bare) ? Number(bare.replace(groups, '').replace(',', '.')) : Number.NaN;
  };
  return { type: 'number', described, key };
}

function dates(described: string, date: string): Reading {
  const pattern = new RegExp(
    `^${date}(?:[T ](?<hour>\\d\\d?)(?<rest>:\\d\\d[\\d:.]*)(?<zone>Z|[-+][\\d:]+)?)?$`,
  );
  const key = (value: string): number => {
    const parts = pattern.exec(value)?.groups;
    if (!parts) return Number.NaN;
    const { year, month = '', day = '', hour = '0', rest = ':00', zone = 'Z' } = parts;
    const [mm, dd, hh] = [month, day, hour].map((part) => part.padStart(2, '0'));
    return Date.parse(`${year}-${mm}-${dd}T${hh}${rest}${zone}`);
  };
  return { type: 'date', described, key };
}

const [YEAR, MONTH, DAY] = ['(?<year>\\d{4})', '(?<month>\\d\\d?)', '(?<day>\\d\\d?)'];
const point = numbers('.', 'numbers with a decimal point');
const comma = numbers(',', 'numbers with a decimal comma');
const others: Reading[] = [
  dates('dates', `${YEAR}[-/]${MONTH}[-/]${DAY}`),
  dates('dates with the day first', `${DAY}[-./]${MONTH}[-./]${YEAR}`),
  dates('dates with the month first', `${MONTH}[-/]${DAY}[-/]${YEAR}`),
  {
    type: 'date',
    described: 'dates',
    key: (value) =>
      /^(\d\d? [a-z]{3,9}|[a-z]{3,9} \d\d?,) \d{4}$/i.test(value) ? Date.parse(value) : Number.NaN,
  },
  {
    type: 'boolean',
    described: 'true or false',
    key: (value) => (/^(true|false)$/i.test(value) ? Number(value.length === 4) : Number.NaN),
  },
];

/**
 * Finds the reading that fits every value; none means text. Where two fit and disagree, as they do for
 * 01/02/2024 and 1,234, `doubt` is such a value.
 */
export function readColumn(values: string[], prefersComma: boolean): { reading?: Reading; doubt?: string } {
  const present = values.filter((value) => !isMissing(value));
  if (present.length === 0) return {};
  const fits = (each: Reading): boolean => {
    // A stray word, such as "Total" or a unit, does not make a column text.
    let strays = present.length < 4 ? 0 : Math.ceil(present.length / 100);
    return present.every((value) => !Number.isNaN(each.key(value)) || (/^\D+$/.test(value) && strays-- > 0));
  };
  const [reading, rival] = [...(prefersComma ? [comma, point] : [point, comma]), ...others].filter(fits);
  if (!reading || !rival) return { reading };
  const doubt = present.find((value) => !Object.is(reading.key(value), rival.key(value)));
  // 1.234 in a file of commas and 1,234 in a file of semicolons are what such files usually hold.
  const isUsual = reading.type === 'number' && doubt?.includes(prefersComma ? ',' : '.');
  return { reading, doubt: isUsual ? undefined : doubt };
}
