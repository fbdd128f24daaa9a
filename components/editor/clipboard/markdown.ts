import type { Editor } from '@tiptap/core';
import { Fragment, Slice } from '@tiptap/pm/model';
import { bookmark } from '../collaboration';

type Codec = typeof import('@/lib/live/markdown');

/** The parser and printer are large, so they load at the first sign of a copy or paste. */
let codec: Codec | undefined;

export async function loadCodec(): Promise<Codec | undefined> {
  // Without it, as when the server is away, text is copied and pasted plain.
  codec ??= await import('@/lib/live/markdown').catch(() => undefined);
  return codec;
}

function sliceOf(editor: Editor, text: string): Slice {
  const { schema } = editor;
  const blocks = codec
    ? codec.nodesFromMarkdown(editor.storage.page.live().doc, text).map((node) => schema.nodeFromJSON(node))
    : text.split(/\r?\n/).map((line) => schema.node('paragraph', null, line ? schema.text(line) : undefined));
  // A paragraph at either end runs on into the line that is there.
  const openness = (index: number) => (blocks.at(index)?.type.name === 'paragraph' ? 1 : 0);
  return new Slice(Fragment.from(blocks), openness(0), openness(-1));
}

export async function pasteMarkdown(editor: Editor, text: string): Promise<void> {
  if (codec)
    return editor.view.dispatch(editor.state.tr.replaceSelection(sliceOf(editor, text)).scrollIntoView());
  editor.commands.deleteSelection();
  const place = bookmark(editor, editor.state.selection.from);
  await loadCodec();
  if (editor.isDestroyed) return;
  const { tr, selection } = editor.state;
  const [pos, slice] = [place(), sliceOf(editor, text)];
  editor.view.dispatch(
    selection.empty && selection.from === pos ? tr.replaceSelection(slice) : tr.replaceRange(pos, pos, slice),
  );
}

/** Several blocks reach other programs as Markdown. Nothing, for part of one line, leaves it plain. */
export function markdownOf(editor: Editor, slice: Slice): string | undefined {
  const { $from, $to } = editor.state.selection;
  if ($from.sameParent($to) && $from.parent.isTextblock) return undefined;
  // Some cells or a lone list item are no Markdown by themselves.
  if (!editor.schema.topNodeType.validContent(slice.content)) return undefined;
  return codec?.markdownOfNodes(editor.storage.page.live().doc, slice.content.toJSON() ?? []).trimEnd();
}
