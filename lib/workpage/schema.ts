import type { AnyExtension } from '@tiptap/core';
import type { Mapping } from './mapping';
import { callout } from './nodes/callout';
import { embed, linkCard, tableOfContents } from './nodes/cards';
import { code } from './nodes/code';
import { compose } from './nodes/compose';
import { image } from './nodes/image';
import { lists } from './nodes/lists';
import { marks } from './nodes/marks';
import { math } from './nodes/math';
import { prose } from './nodes/prose';
import { raw } from './nodes/raw';
import { table } from './nodes/table';
import { toggle } from './nodes/toggle';

/** A change to any node, mark or attribute needs a new SCHEMA_VERSION in lib/live/protocol.ts. */
export const mappings: Mapping[] = [
  prose,
  marks,
  lists,
  table,
  code,
  math,
  image,
  callout,
  toggle,
  linkCard,
  embed,
  tableOfContents,
  raw,
  compose,
];

/** All nodes and marks of a page. The editor extends them with views and keys, and never with attributes. */
export const pageExtensions: AnyExtension[] = mappings.flatMap((mapping) => mapping.extensions);
