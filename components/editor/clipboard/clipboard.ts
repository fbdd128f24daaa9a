import { type Editor, Extension } from '@tiptap/core';
import { DOMSerializer } from '@tiptap/pm/model';
import { NodeSelection, Plugin, type PluginView } from '@tiptap/pm/state';
import type { EditorView } from '@tiptap/pm/view';
import { toClipboard } from '../blocks/compose-text';
import { loadCodec, markdownOf, pasteMarkdown } from './markdown';
import { insertFiles } from './upload';
import { fitWebPage } from './web-page';

const blockSyntax = /^ {0,3}(#{1,6} |[-*+] |\d+[.)] |> |```|~~~|\$\$|\|.*\||[-*_]{3,}$)/m;
const inlineSyntax = /\*\*\S|~~\S|`[^`\n]+`|\]\([^\s)]+/;

/** A code editor or terminal adds HTML that holds only colours, which is no reason to pass over the Markdown. */
const structure = /<(h[1-6]|p|ul|ol|table|blockquote|pre|a|img|b|strong|em|i|code)[\s>]|data-pm-slice/i;

function paste(editor: Editor, data: DataTransfer, asPlainText: boolean): boolean {
  const { from, $from } = editor.state.selection;
  const [text, html] = [data.getData('text/plain'), data.getData('text/html')];
  // A spreadsheet or word processor adds a picture of the text that was copied.
  if (data.files.length > 0 && !(html && text)) {
    void insertFiles(editor, [...data.files], from);
    return true;
  }
  if (asPlainText || $from.parent.type.spec.code || structure.test(html)) return false;
  if (!blockSyntax.test(text) && !inlineSyntax.test(text)) return false;
  void pasteMarkdown(editor, text);
  return true;
}

/** With a block selected that has no editable text, Chrome aims these events at the body or into the block. */
function catchStrayEvents(view: EditorView): PluginView {
  const listening = new AbortController();
  function pass(event: Event): void {
    const isOurs = view.hasFocus() && view.state.selection instanceof NodeSelection;
    if (isOurs && !event.defaultPrevented) view.dispatchEvent(event);
  }
  for (const type of ['copy', 'cut', 'paste'])
    document.addEventListener(type, pass, { signal: listening.signal });
  return { destroy: () => listening.abort() };
}

export const Clipboard = Extension.create({
  name: 'clipboard',
  priority: 200,
  onSelectionUpdate({ editor }) {
    if (editor.isFocused && !editor.state.selection.empty) void loadCodec();
  },
  addProseMirrorPlugins() {
    const { editor } = this;
    const { nodes, marks } = DOMSerializer.fromSchema(editor.schema);
    let shiftHeld = false;
    return [
      new Plugin({
        view: catchStrayEvents,
        props: {
          clipboardSerializer: new DOMSerializer(
            { ...nodes, compose: (node) => toClipboard(editor.storage.page.live().doc, node) },
            marks,
          ),
          clipboardTextSerializer: (slice) => markdownOf(editor, slice) ?? '',
          transformPastedHTML: fitWebPage,
          // A dragged copy would share its compose blocks' ids.
          dragCopies: () => false,
          handleKeyDown(_, event) {
            shiftHeld = event.shiftKey && event.key.toLowerCase() === 'v';
            if (event.key === 'Control' || event.key === 'Meta') void loadCodec();
            return false;
          },
          handlePaste(_, { clipboardData }) {
            const asPlainText = shiftHeld;
            shiftHeld = false;
            return clipboardData !== null && paste(editor, clipboardData, asPlainText);
          },
          handleDrop(view, { dataTransfer, clientX, clientY }, _, moved) {
            const at = view.posAtCoords({ left: clientX, top: clientY });
            if (moved || !at || !dataTransfer?.files.length) return false;
            void insertFiles(editor, [...dataTransfer.files], at.pos);
            return true;
          },
        },
      }),
    ];
  },
});
