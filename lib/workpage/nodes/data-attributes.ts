import type { Attributes } from '@tiptap/core';

/** Text attributes that travel through the clipboard as `data-NAME`, given with their defaults. */
export function dataAttributes(defaults: Record<string, string>): Attributes {
  return Object.fromEntries(
    Object.entries(defaults).map(([name, value]) => [
      name,
      {
        default: value,
        // Tiptap's default reading would turn "007" into a number.
        parseHTML: (element: HTMLElement) => element.getAttribute(`data-${name}`),
        renderHTML: (attributes: Record<string, unknown>) => ({ [`data-${name}`]: attributes[name] }),
      },
    ]),
  );
}
