import { bySidebarOrder, labelOf } from '@/lib/documents/names';
import { ASSETS, folderOf, isWithin, nameOf } from '@/lib/documents/paths';
import type { DocumentEntry } from '@/lib/documents/types';

/** A document, a section, or a workbook inside the folder that is shown. */
export interface Item {
  path: string;
  label: string;
  entry?: DocumentEntry;
  app?: boolean;
}

export interface TreeRow extends Item {
  depth: number;
  /** Set for a section. */
  expanded?: boolean;
  /** The pages next to a page, in its section. */
  above?: DocumentEntry;
  below?: DocumentEntry;
}

/** The items in each folder under `root`: its documents in order, then its sections by name. */
export function itemsByFolder(documents: DocumentEntry[], root: string): Map<string, Item[]> {
  const within = documents.filter(({ path }) => isWithin(path, root));
  const folders = new Map<string, Item[]>([[root, []]]);
  const sections = new Map<string, Item>();

  function itemsIn(path: string): Item[] {
    const known = folders.get(path);
    if (known) return known;
    const items: Item[] = [];
    folders.set(path, items);
    sections.set(path, { path, label: nameOf(path) });
    itemsIn(folderOf(path));
    return items;
  }

  for (const entry of within.sort(bySidebarOrder)) {
    const folder = folderOf(entry.path);
    const items = itemsIn(folder);
    if (entry.kind !== 'app') items.push({ path: entry.path, label: labelOf(entry), entry });
    else if (folder !== root)
      sections.set(folder, { path: folder, label: entry.title ?? nameOf(folder), app: true });
  }
  const order = new Intl.Collator('en', { numeric: true });
  for (const section of [...sections.values()].sort((a, b) => order.compare(a.label, b.label))) {
    itemsIn(folderOf(section.path)).push(section);
  }
  return folders;
}

/** Sections at the top start open, but for the uploads. `toggled` holds what was opened or closed since. */
export function visibleRows(
  folders: Map<string, Item[]>,
  root: string,
  toggled: Map<string, boolean>,
): TreeRow[] {
  const rows: TreeRow[] = [];
  const pageOf = (item?: Item) => (item?.entry?.kind === 'page' ? item.entry : undefined);
  function add(folder: string, depth: number): void {
    const items = folders.get(folder) ?? [];
    for (const [at, item] of items.entries()) {
      if (item.entry || item.app) {
        rows.push({
          ...item,
          depth,
          ...(pageOf(item) && { above: pageOf(items[at - 1]), below: pageOf(items[at + 1]) }),
        });
        continue;
      }
      const expanded = toggled.get(item.path) ?? (depth === 0 && item.label !== ASSETS);
      rows.push({ ...item, depth, expanded });
      if (expanded) add(item.path, depth + 1);
    }
  }
  add(root, 0);
  return rows;
}
