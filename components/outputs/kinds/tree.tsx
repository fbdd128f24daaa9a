import { parseTree } from '@/lib/kinds/tree';
import { limits } from '@/lib/limits';
import { Await } from '../await';
import { fetchWhole } from '../fetch-file';
import type { RendererProps } from '../shown-file';
import { TreeView } from '../tree-view';
import { useLoaded } from '../use-loaded';

export default function TreeOutput({ file }: RendererProps) {
  const loaded = useLoaded(file.url, async (signal) =>
    parseTree(await (await fetchWhole(file, limits.structuredBytes, signal)).text()),
  );
  return <Await loaded={loaded}>{(items) => <TreeView items={items} />}</Await>;
}
