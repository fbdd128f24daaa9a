import { BarChart, LineChart, PieChart, ScatterChart } from 'echarts/charts';
import { GridComponent, LegendComponent, TooltipComponent } from 'echarts/components';
import { init, use as register } from 'echarts/core';
import { CanvasRenderer, SVGRenderer } from 'echarts/renderers';
import { useTheme } from 'next-themes';
import { useEffect, useRef } from 'react';
import type { Chart } from '@/lib/kinds/chart';
import { chartOption } from '@/lib/kinds/chart-option';

register([BarChart, LineChart, PieChart, ScatterChart]);
register([GridComponent, LegendComponent, TooltipComponent, CanvasRenderer, SVGRenderer]);

/** SVG prints sharply and its labels can be found, but it slows down past this many points. */
const MAX_SVG_POINTS = 2000;

export function ChartView({ chart, roomy }: { chart: Chart; roomy?: boolean }) {
  const host = useRef<HTMLDivElement>(null);
  const theme = useTheme().resolvedTheme === 'dark' ? 'dark' : 'light';
  useEffect(() => {
    const element = host.current as HTMLElement;
    const points = chart.series.reduce((sum, { data }) => sum + data.length, 0);
    const drawn = init(element, null, { renderer: points > MAX_SVG_POINTS ? 'canvas' : 'svg' });
    drawn.setOption(chartOption(chart, theme));
    const sizes = new ResizeObserver(() => drawn.resize());
    sizes.observe(element);
    return () => {
      sizes.disconnect();
      drawn.dispose();
    };
  }, [chart, theme]);

  const { title, chartType } = chart.chart;
  return (
    <div>
      {title && <div className="text-center font-semibold text-sm">{title}</div>}
      <div
        ref={host}
        role="img"
        aria-label={`${title ?? 'A'} ${chartType} chart`}
        className={roomy ? 'h-120' : 'h-80'}
      />
    </div>
  );
}
