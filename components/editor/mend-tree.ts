import { Fragment, type Node, type NodeType, type Schema } from '@tiptap/pm/model';
import * as Y from 'yjs';

/** Whether the tree holds a node or mark from a newer editor. */
export function holdsUnknown(schema: Schema, parent: Y.XmlFragment): boolean {
  return parent.toArray().some((child) => {
    if (child instanceof Y.XmlElement) return !schema.nodes[child.nodeName] || holdsUnknown(schema, child);
    const runs: { attributes?: object }[] = child instanceof Y.XmlText ? child.toDelta() : [];
    // A mark that may overlap itself is stored under its name, two dashes and a hash.
    return runs.some(({ attributes = {} }) =>
      Object.keys(attributes).some((key) => !schema.marks[key.replace(/--.*/, '')]),
    );
  });
}

function elementOf(node: Node): Y.XmlElement {
  const element = new Y.XmlElement(node.type.name);
  element.push(node.children.map(elementOf));
  return element;
}

/**
 * Two edits that are each fine can merge into a tree that is not: when two people delete one item each of a list of
 * two, a list without items is left. This removes such husks and adds the empty lines that a node needs. It never
 * removes text.
 */
export function mendTree(type: NodeType, parent: Y.XmlFragment): void {
  if (type.isLeaf || type.inlineContent) return;
  let match = type.contentMatch;
  let index = 0;
  function fill(missing: Fragment | null): void {
    if (!missing?.childCount) return;
    parent.insert(index, missing.content.map(elementOf));
    index += missing.childCount;
    match = match.matchFragment(missing) ?? match;
  }

  for (const child of parent.toArray()) {
    const childType = child instanceof Y.XmlElement && type.schema.nodes[child.nodeName];
    if (childType && child.length === 0 && !childType.contentMatch.validEnd && childType.isInGroup('block')) {
      parent.delete(index);
      continue;
    }
    if (childType) {
      mendTree(childType, child);
      if (!match.matchType(childType)) fill(match.fillBefore(Fragment.from(childType.create())));
      match = match.matchType(childType) ?? match;
    }
    index += 1;
  }
  fill(match.fillBefore(Fragment.empty, true));
}
