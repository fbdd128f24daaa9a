import type { Editor } from '@tiptap/core';
import { Fragment, type Node, Slice } from '@tiptap/pm/model';
import { uploadDocument } from '@/components/api/urls';
import { toast, toastError } from '@/components/ui/toast';
import { joinPath, splitEnding } from '@/lib/documents/paths';
import { messageOf } from '@/lib/errors';
import { bookmark } from '../collaboration';
import { uriOf } from '../links/link';

/** A quick upload needs no word. */
const SLOW_MS = 600;

async function upload(editor: Editor, file: File): Promise<Node> {
  const { schema } = editor;
  const { projectId, baseDir } = editor.storage.page.live().document;
  const uri = uriOf(editor, await uploadDocument(projectId, joinPath(baseDir, `assets/${file.name}`), file));
  return file.type.startsWith('image/')
    ? schema.node('image', { src: uri, alt: splitEnding(file.name)[0] })
    : schema.text(file.name, [schema.mark('link', { href: uri })]);
}

/** Stores files in the app's assets. An image is then shown at `pos`, and any other file is linked. */
export async function insertFiles(editor: Editor, files: File[], pos: number): Promise<void> {
  const place = bookmark(editor, pos);
  const slow = setTimeout(toast, SLOW_MS, `Uploading ${files.map(({ name }) => name).join(', ')}…`);
  const nodes: Node[] = [];
  for (const file of files) {
    try {
      const node = await upload(editor, file);
      nodes.push(...(nodes.length > 0 ? [editor.schema.text(' '), node] : [node]));
    } catch (error) {
      toastError(`${file.name} was not uploaded. ${messageOf(error)}`);
    }
  }
  clearTimeout(slow);
  if (nodes.length === 0) return;
  if (editor.isDestroyed)
    return toast('The upload is in the assets folder, since its page is no longer open.');
  const { tr, schema, doc } = editor.state;
  const $pos = doc.resolve(place());
  if ($pos.parent.type.name === 'paragraph')
    tr.replace($pos.pos, $pos.pos, new Slice(Fragment.from(nodes), 0, 0));
  else tr.insert($pos.parent.isTextblock ? $pos.after() : $pos.pos, schema.node('paragraph', null, nodes));
  editor.view.dispatch(tr);
}

export function chooseImages(editor: Editor): void {
  const input = Object.assign(document.createElement('input'), {
    type: 'file',
    accept: 'image/*',
    multiple: true,
  });
  input.addEventListener('change', () =>
    insertFiles(editor, [...(input.files ?? [])], editor.state.selection.from),
  );
  input.click();
}
