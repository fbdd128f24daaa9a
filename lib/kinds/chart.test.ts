import { expect, test } from 'vitest';
import { parseChart } from './chart';

const chart = (type: string, data: string, more = '') =>
  parseChart(`chart: {chartType: ${type}, stacked: true}\nseries: [{name: a, data: ${data}}]\n${more}`);

test('the three ways to write a point agree, and a gap stays a gap', () => {
  const parsed = chart('bar', '[[a, 1.5], {x: b, y: null}, {name: c, value: -2}]');
  expect(parsed.series[0]!.data).toEqual([
    { x: 'a', y: 1.5 },
    { x: 'b', y: null },
    { x: 'c', y: -2 },
  ]);
  expect(parsed.chart.stacked).toBe(true);
});

test('the x axis follows the data', () => {
  expect(chart('line', '[[1, 1], [10, 2]]').xAxis.type).toBe('value');
  expect(chart('line', '[[May, 1]]').xAxis.type).toBe('category');
});

test('a mistake is named with its place', () => {
  expect(() => chart('bars', '[]')).toThrow(/chart.chartType: Expected one of line, bar/);
  expect(() => chart('bar', '[[a, 1], [b, "1,5"]]')).toThrow(
    /series\[0\].data\[1\].y: "1,5" is not a number/,
  );
  expect(() => chart('line', '[[May, 1]]', 'xAxis: {type: value}')).toThrow(/"May" is not a number/);
  expect(() => parseChart('chart:\n  a: 1\n b: 2')).toThrow(/line 3/);
});
