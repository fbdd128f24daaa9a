import { messageOf } from '@/lib/errors';
import { parseChart } from '@/lib/kinds/chart';
import { parseTree } from '@/lib/kinds/tree';

const parsers = { chart: parseChart, tree: parseTree };
export type Parsers = typeof parsers;

addEventListener('message', ({ data }: MessageEvent<{ kind: keyof Parsers; text: string }>) => {
  try {
    postMessage({ value: parsers[data.kind](data.text) });
  } catch (error) {
    postMessage({ error: messageOf(error) });
  }
});
