import { Await } from '../await';
import { ChartView } from '../chart-view';
import type { RendererProps } from '../shown-file';
import { useParsed } from '../use-parsed';

export default function ChartOutput({ file, roomy }: RendererProps) {
  return (
    <Await loaded={useParsed('chart', file)}>{(chart) => <ChartView chart={chart} roomy={roomy} />}</Await>
  );
}
