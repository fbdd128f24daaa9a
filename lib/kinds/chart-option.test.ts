import { init } from 'echarts';
import { expect, test } from 'vitest';
import { parseChart } from './chart';
import { chartOption } from './chart-option';

function labels(chartType: string, data: unknown[]) {
  const drawn = init(null, null, { renderer: 'svg', ssr: true, width: 700, height: 300 });
  drawn.setOption(
    chartOption(parseChart(JSON.stringify({ chart: { chartType }, series: [{ data }] })), 'light'),
  );
  const svg = drawn.renderToSVGString();
  drawn.dispose();
  return [...svg.matchAll(/>([^<]+)<\/text>/g)].map((match) => match[1]);
}

test.each(['line', 'area', 'scatter', 'bar', 'pie'])('a %s chart labels years as years', (chartType) => {
  const years = labels(chartType, [
    [2021, 5],
    [2022, 7],
    [2023, 6],
  ]).filter((label) => /^2,?0/.test(label!));
  expect(years.toSorted()).toEqual(['2021', '2022', '2023']);
});
