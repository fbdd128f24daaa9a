import { type Editor, InputRule } from '@tiptap/core';
import { Plugin } from '@tiptap/pm/state';
import { labelOf } from '@/lib/documents/names';
import type { DocumentEntry } from '@/lib/documents/types';
import { formatVanceUri } from '@/lib/manifest/uri';
import { schemaMark } from '../blocks/from-schema';
import { scrollToAnchor } from './headings';
import { linkTarget } from './link-target';

export function uriOf(editor: Editor, { path }: Pick<DocumentEntry, 'path'>): string {
  return formatVanceUri({ project: null, path }, editor.storage.page.live().document.baseDir);
}

/** Links the selected text, or the link around the caret. Where there is neither, `text` is put in. */
export function linkSelection(editor: Editor, href: string, text: string): void {
  if (editor.state.selection.empty) editor.commands.extendMarkRange('link');
  const { tr, selection, schema } = editor.state;
  const link = schema.mark('link', { href });
  if (selection.empty) tr.replaceSelectionWith(schema.text(text, [link]), false);
  else tr.addMark(selection.from, selection.to, link);
  editor.view.dispatch(tr.setMeta('preventAutolink', true));
  editor.commands.setTextSelection(editor.state.selection.to);
}

export function linkToDocument(editor: Editor): void {
  editor.storage.page.question.set({
    about: 'document',
    title: 'Link to a document',
    onPick: (picked) => linkSelection(editor, uriOf(editor, picked), labelOf(picked)),
  });
}

/** One listener for every link on the page: a browser follows none inside editable text. */
function followLink(editor: Editor, event: MouseEvent): void {
  const link = (event.target as Element).closest('a[data-page-link]');
  const href = link?.getAttribute('href');
  // A sweep that ends on a link selects its text.
  if (!href || (link?.contains(getSelection()?.anchorNode ?? null) && !getSelection()?.isCollapsed)) return;
  event.preventDefault();
  if (href.startsWith('#')) scrollToAnchor(editor, href);
  else if (!href.startsWith('/p/') || event.ctrlKey || event.metaKey)
    open(href, '_blank', 'noopener,noreferrer');
  else if (href.startsWith(`${location.pathname}#`))
    scrollToAnchor(editor, href.slice(location.pathname.length));
  else editor.storage.page.navigate(href);
}

export const Link = schemaMark('link').extend({
  inclusive: false,
  // The clipboard gets the address as it was written, and only the view resolves it.
  addMarkView:
    () =>
    ({ editor, mark }) => {
      const dom = document.createElement('a');
      const target = linkTarget(String(mark.attrs.href ?? ''), editor.storage.page.live().document);
      if (target) dom.setAttribute('href', target);
      Object.assign(dom, {
        className: 'page-link',
        rel: 'noopener noreferrer',
        title: mark.attrs.title ?? mark.attrs.href,
      });
      dom.dataset.pageLink = '';
      return { dom, contentDOM: dom };
    },
  addProseMirrorPlugins() {
    const { editor } = this;
    // Not React's listener, which hears nothing from inside a callout, a toggle or a card.
    const onClick = (event: MouseEvent) => followLink(editor, event);
    const listening = new Plugin({
      view({ dom }) {
        dom.addEventListener('click', onClick);
        return { destroy: () => dom.removeEventListener('click', onClick) };
      },
    });
    return [...(this.parent?.() ?? []), listening];
  },
  addKeyboardShortcuts: () => ({
    // With nothing to link, the key is left to the command palette.
    'Mod-k'({ editor }) {
      if (editor.state.selection.empty && !editor.isActive('link')) return false;
      editor.storage.page.question.set({ about: 'link' });
      return true;
    },
  }),
  addInputRules() {
    const { editor, type } = this;
    return [
      new InputRule({
        find: /(?<=^|\s)\[\[$/,
        handler({ state, range }) {
          state.tr.delete(range.from, range.to);
          linkToDocument(editor);
        },
      }),
      new InputRule({
        find: /(?<=^|[\s(])\[([^[\]]+)\]\(([^\s()]+)\)$/,
        handler({ state, range, match: [, text = '', href] }) {
          state.tr.replaceWith(range.from, range.to, type.schema.text(text, [type.create({ href })]));
        },
      }),
    ];
  },
});
