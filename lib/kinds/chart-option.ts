import type { EChartsCoreOption } from 'echarts/core';
import type { Chart } from './chart';

const looks = {
  light: {
    text: '#5f5d58',
    line: '#e8e7e4',
    colours: ['#2f74d0', '#e07b28', '#2a9d6a', '#d1495b', '#8461c9', '#1c9aab', '#b8960c', '#85827b'],
  },
  dark: {
    text: '#b0b0ad',
    line: '#333333',
    colours: ['#6aa6f8', '#f0a25f', '#5cc794', '#f08291', '#b196ec', '#56c3d1', '#dcc04c', '#a5a39e'],
  },
};

type Points = Chart['series'][number]['data'];

function pieSeries({ chart, series }: Chart, text: string): object[] {
  const inner = chart.chartType === 'donut' ? 40 : 0;
  const ring = (70 - inner) / series.length;
  return series.map(({ name, data }, place) => ({
    type: 'pie',
    name,
    radius: [`${inner + ring * place}%`, `${inner + ring * (place + 1)}%`],
    label: { color: text, position: place === series.length - 1 ? 'outside' : 'inside' },
    data: data.map(({ x, y }) => ({ name: String(x), value: y })),
  }));
}

function axisSeries({ chart, xAxis, series }: Chart): object[] {
  const { chartType, stacked } = chart;
  // On a category axis ECharts would take a number for a position, and on a time axis a year for milliseconds.
  const place = (x: string | number): string | number => {
    if (xAxis.type === 'category') return String(x);
    if (xAxis.type === 'time') return /^\d{5,}$/.test(String(x)) ? Number(x) : String(x);
    return Number(x);
  };
  // Series that stack along numbers or times are matched by position, so each needs every x.
  const xs = [...new Set(series.flatMap(({ data }) => data.map(({ x }) => place(x))))];
  const aligned = (data: Points): unknown[] => {
    const ys = new Map(data.map(({ x, y }) => [place(x), y]));
    return xs.toSorted((a, b) => Number(a > b) - Number(a < b)).map((x) => [x, ys.get(x) ?? null]);
  };
  return series.map(({ name, data }) => ({
    name,
    type: chartType === 'area' ? 'line' : chartType,
    areaStyle: chartType === 'area' ? { opacity: 0.25 } : undefined,
    stack: stacked ? 'all' : undefined,
    showSymbol: data.length <= 60,
    barMaxWidth: 56,
    large: chartType === 'scatter',
    data: stacked && xAxis.type !== 'category' ? aligned(data) : data.map(({ x, y }) => [place(x), y]),
  }));
}

/** Small whole numbers are often years, which want neither halves nor a thousands separator. */
function countsAlongX({ xAxis, series }: Chart): boolean {
  return (
    xAxis.type === 'value' && series.every(({ data }) => data.every(({ x }) => /^\d{1,4}$/.test(String(x))))
  );
}

export function chartOption(given: Chart, theme: keyof typeof looks): EChartsCoreOption {
  const { text, line, colours } = looks[theme];
  const { chartType } = given.chart;
  const isRound = chartType === 'pie' || chartType === 'donut';
  const hasLegend = !isRound && given.series.length > 1;
  const axis = ({ type = 'value', label }: Chart['xAxis'], scale: boolean, counts = false): object => ({
    minInterval: counts ? 1 : undefined,
    type,
    scale,
    name: label,
    nameLocation: 'middle',
    nameGap: 30,
    nameTextStyle: { color: text },
    axisLabel: { color: text, ...(counts && { formatter: (value: number) => String(value) }) },
    axisLine: { lineStyle: { color: line } },
    splitLine: { lineStyle: { color: line } },
  });
  return {
    animation: false,
    color: colours,
    textStyle: { fontFamily: '"Inter Variable", sans-serif' },
    tooltip: {
      trigger: isRound || chartType === 'scatter' ? 'item' : 'axis',
      renderMode: 'richText',
      confine: true,
    },
    legend: { show: hasLegend, type: 'scroll', bottom: 0, textStyle: { color: text } },
    series: isRound ? pieSeries(given, text) : axisSeries(given),
    ...(!isRound && {
      grid: { top: 16, right: 16, bottom: hasLegend ? 36 : 8, left: 8, outerBoundsMode: 'same' },
      xAxis: axis(given.xAxis, true, countsAlongX(given)),
      yAxis: axis(given.yAxis, chartType === 'scatter'),
    }),
  };
}
