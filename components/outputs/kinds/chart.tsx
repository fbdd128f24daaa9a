import { parseChart } from '@/lib/kinds/chart';
import { limits } from '@/lib/limits';
import { Await } from '../await';
import { ChartView } from '../chart-view';
import { fetchWhole } from '../fetch-file';
import type { RendererProps } from '../shown-file';
import { useLoaded } from '../use-loaded';

export default function ChartOutput({ file, roomy }: RendererProps) {
  const loaded = useLoaded(file.url, async (signal) =>
    parseChart(await (await fetchWhole(file, limits.structuredBytes, signal)).text()),
  );
  return <Await loaded={loaded}>{(chart) => <ChartView chart={chart} roomy={roomy} />}</Await>;
}
