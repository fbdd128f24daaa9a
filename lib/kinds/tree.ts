import { z } from 'zod';
import { checkShape, parseStructured } from './structured';

export interface TreeItem {
  text: string;
  children: TreeItem[];
}

const item: z.ZodType<TreeItem> = z.preprocess(
  (given) => (typeof given === 'string' ? { text: given } : given),
  z.object({
    text: z.union([z.string(), z.number(), z.boolean()], 'Each item needs a "text".').transform(String),
    children: z
      .array(z.lazy(() => item))
      .nullish()
      .transform((children) => children ?? []),
  }),
);

const NEEDS_ITEMS = 'It needs a list under "items".';
const tree = z.object({ items: z.array(item, NEEDS_ITEMS) }, NEEDS_ITEMS);

export function parseTree(text: string): TreeItem[] {
  return checkShape('tree', tree, parseStructured(text)).items;
}
