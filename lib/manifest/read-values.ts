import { isAlias, isMap, isScalar, isSeq, type ParsedNode } from 'yaml';
import { z } from 'zod';
import { nearMiss } from './near-miss';
import { type Path, Problem } from './problem';
import type { YamlTree } from './read-yaml';

type Schema = z.core.$ZodType;
type Entries = Map<string, { offset: number; value: ParsedNode | null }>;

function bare(schema: Schema): Schema {
  return schema instanceof z.ZodOptional || schema instanceof z.ZodDefault ? bare(schema.unwrap()) : schema;
}

/** A field that checks itself is read with all that it holds. */
function asTyped(schema: Schema): Schema | undefined {
  return schema instanceof z.ZodUnknown ? schema : undefined;
}

/** The key that `key` was meant to be, here or under `options`. */
function meantKey(key: string, shape: z.ZodRawShape): string | undefined {
  const options = shape.options && bare(shape.options);
  if (options instanceof z.ZodObject && Object.hasOwn(options.shape, key)) return `options: { ${key}: … }`;
  return nearMiss(key, Object.keys(shape));
}

/**
 * Turns YAML into plain values, led by the schema: where it wants text, `1.10` and `true` stay as typed.
 * Empty values and unknown keys are left out, and a near miss of a known key is refused.
 */
export function readValues(
  tree: YamlTree,
  rootSchema: Schema,
): { value: unknown; offsetOf(path: Path): number } {
  const offsets = new Map<string, number>();
  const resolve = (node: ParsedNode | null): ParsedNode | null =>
    isAlias(node) ? (tree.aliases.get(node) ?? null) : node;

  function entriesOf(node: ParsedNode | null): Entries {
    const entries: Entries = new Map();
    if (!isMap(node)) return entries;
    for (const pair of node.items) {
      const key = isScalar(pair.key) ? pair.key.source : '';
      const value = resolve(pair.value);
      if (key !== '<<') entries.set(key, { offset: pair.key.range[0], value });
      else {
        for (const base of isSeq(value) ? value.items : [value]) {
          for (const [name, entry] of entriesOf(resolve(base)))
            if (!entries.has(name)) entries.set(name, entry);
        }
      }
    }
    return entries;
  }

  function shapeFor(schema: Schema, entries: Entries): z.ZodRawShape | undefined {
    if (schema instanceof z.ZodObject) return schema.shape;
    if (!(schema instanceof z.ZodUnion)) return undefined;
    const type = entries.get('type')?.value;
    const shapes = schema.options.flatMap((option) => (option instanceof z.ZodObject ? [option.shape] : []));
    // A task of an unknown type is read with no other key, so that the type is what gets reported.
    return (
      shapes.find((shape) => !shape.type || (isScalar(type) && shape.type.value === type.value)) ?? {
        type: z.string(),
      }
    );
  }

  function readMap(node: ParsedNode, schema: Schema, path: string): Record<string, unknown> {
    const entries = entriesOf(node);
    const shape = shapeFor(schema, entries);
    const values: [string, unknown][] = [];
    for (const [key, { offset, value }] of entries) {
      const known = shape && Object.hasOwn(shape, key) ? shape[key] : undefined;
      const field = schema instanceof z.ZodRecord ? schema.valueType : (asTyped(schema) ?? known);
      if (field) {
        offsets.set(`${path}/${key}`, offset);
        const item = read(value, bare(field), `${path}/${key}`);
        if (item !== undefined || !shape) values.push([key, item]);
      } else if (shape && !key.startsWith('$')) {
        const meant = meantKey(key, shape);
        if (meant) throw new Problem(`Unknown key "${key}". Did you mean "${meant}"?`, offset);
      }
    }
    return Object.fromEntries(values);
  }

  function read(node: ParsedNode | null, schema: Schema, path: string): unknown {
    if (isMap(node)) return readMap(node, schema, path);
    if (isSeq(node)) {
      const element = schema instanceof z.ZodArray ? schema.element : asTyped(schema);
      if (!element) return [];
      return node.items.map((item, index) => {
        offsets.set(`${path}/${index}`, item.range[0]);
        return read(resolve(item), bare(element), `${path}/${index}`);
      });
    }
    if (!isScalar(node) || node.value === null) return undefined;
    if (schema instanceof z.ZodNumber && /^\d+(\.\d+)?$/.test(node.source)) return Number(node.source);
    return schema instanceof z.ZodString || schema instanceof z.ZodUnion ? node.source : node.value;
  }

  function offsetOf(path: Path): number {
    if (path.length === 0) return tree.root?.range[0] ?? 0;
    return offsets.get(`/${path.join('/')}`) ?? offsetOf(path.slice(0, -1));
  }

  return { value: read(tree.root, rootSchema, ''), offsetOf };
}
