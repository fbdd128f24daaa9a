import type { AnyExtension } from '@tiptap/core';
import { ListKeymap } from '@tiptap/extension-list';
import { Dropcursor, Gapcursor } from '@tiptap/extensions';
import { pageExtensions } from '@/lib/workpage/schema';
import { BlockGroups } from './block-groups';
import { BlockKeys } from './block-keys';
import { Callout } from './blocks/callout';
import { CodeBlock } from './blocks/code';
import { Compose } from './blocks/compose';
import { Embed } from './blocks/embed';
import { Bold, Italic } from './blocks/emphasis';
import { EditFields } from './blocks/fields';
import { Heading } from './blocks/heading';
import { Image } from './blocks/image';
import { LinkCard } from './blocks/link-card';
import { BlockMath, InlineMath } from './blocks/math';
import { Quote } from './blocks/quote';
import { Table } from './blocks/table';
import { TableOfContents } from './blocks/table-of-contents';
import { TaskItem } from './blocks/to-do';
import { Toggle } from './blocks/toggle';
import { Clipboard } from './clipboard/clipboard';
import { KeepBlockSelected } from './keep-block-selected';
import { Link } from './links/link';
import { Placeholder } from './placeholder';
import { ReadAfterPaint } from './read-after-paint';

/** The nodes and marks that have a view or keys of their own. Each stands in for the schema's of its name. */
const dressed: AnyExtension[] = [
  BlockMath,
  Bold,
  Callout,
  CodeBlock,
  Compose,
  Embed,
  Heading,
  Image,
  InlineMath,
  Italic,
  Link,
  LinkCard,
  Quote,
  Table,
  TableOfContents,
  TaskItem,
  Toggle,
];

export const editorExtensions: AnyExtension[] = [
  ...pageExtensions.map((plain) => dressed.find(({ name }) => name === plain.name) ?? plain),
  BlockGroups,
  BlockKeys,
  Clipboard,
  Dropcursor.configure({ color: 'var(--color-accent)', width: 2 }),
  EditFields,
  Gapcursor,
  KeepBlockSelected,
  ListKeymap,
  Placeholder,
  ReadAfterPaint,
];
