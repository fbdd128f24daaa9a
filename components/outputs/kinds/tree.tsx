import { Await } from '../await';
import type { RendererProps } from '../shown-file';
import { TreeView } from '../tree-view';
import { useParsed } from '../use-parsed';

export default function TreeOutput({ file }: RendererProps) {
  return <Await loaded={useParsed('tree', file)}>{(items) => <TreeView items={items} />}</Await>;
}
