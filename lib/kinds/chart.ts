import { z } from 'zod';
import { Refusal } from '@/lib/errors';
import { checkShape, parseStructured } from './structured';

const chartTypes = ['line', 'bar', 'area', 'scatter', 'pie', 'donut'] as const;
const label = z.union([z.string(), z.number()], 'Expected text or a number.');

const value = z
  .union([z.number(), z.string(), z.null()], 'Expected a number.')
  .transform((given, context) => {
    if (given === null || /^(\.?nan|)$/i.test(String(given).trim())) return null;
    if (Number.isFinite(Number(given))) return Number(given);
    context.addIssue(`"${given}" is not a number. Write it like 1234.5.`);
    return z.NEVER;
  });

const point = z.preprocess(
  (given) => {
    if (Array.isArray(given)) return { x: given[0], y: given[1] };
    const isSlice = typeof given === 'object' && given !== null && 'name' in given && 'value' in given;
    return isSlice ? { x: given.name, y: given.value } : given;
  },
  z.object({ x: label, y: value }, 'A point is {x, y}, [x, y] or {name, value}.'),
);

const axis = z
  .object({ type: z.enum(['category', 'value', 'time', 'log']).optional(), label: label.optional() })
  .default({});

const NEEDS_CHART = 'It needs "chart" with a "chartType", and "series".';
const shape = z.object(
  {
    chart: z.object(
      {
        chartType: z.enum(chartTypes, `Expected one of ${chartTypes.join(', ')}.`),
        title: label.optional(),
        stacked: z.union([z.boolean(), z.stringbool()], 'Expected true or false.').default(false),
      },
      NEEDS_CHART,
    ),
    xAxis: axis,
    yAxis: axis,
    series: z.array(
      z.object({ name: label.optional(), data: z.array(point, 'Expected a list of points.') }),
      'Expected a list of {name, data}.',
    ),
  },
  NEEDS_CHART,
);

export type Chart = z.infer<typeof shape>;

function isNumber(x: string | number): boolean {
  return x !== '' && Number.isFinite(Number(x)) && !/^0\d/.test(String(x));
}

/** Reads a chart and settles the type of its x axis. */
export function parseChart(text: string): Chart {
  const chart = checkShape('chart', shape, parseStructured(text));
  const word = chart.series.flatMap((series) => series.data).find(({ x }) => !isNumber(x));
  const type = chart.xAxis.type ?? (word || chart.chart.chartType === 'bar' ? 'category' : 'value');
  if (word && (type === 'value' || type === 'log')) {
    throw new Refusal('bad_input', `The x axis has type "${type}", but "${word.x}" is not a number.`);
  }
  return { ...chart, xAxis: { ...chart.xAxis, type } };
}
