import type { Editor } from '@tiptap/core';
import type { DOMOutputSpec, Node, TagParseRule } from '@tiptap/pm/model';
import type * as Y from 'yjs';
import { toastError } from '@/components/ui/toast';
import { blockContent, createBlock, duplicateBlock } from '@/lib/live/blocks';
import { blockText, type ComposeFence } from '@/lib/live/layout';
import { isComposeFence, newBlock } from '@/lib/manifest/script-kinds';

export const isCompose = (node: Node): boolean => node.type.name === 'compose';

/** A node's double. A compose block's gets text of its own, and so no runs. */
export function copyOf(doc: Y.Doc, node: Node): Node {
  return isCompose(node) ? node.type.create({ id: duplicateBlock(doc, node.attrs.id) }) : node;
}

/** Gives a new block the workspace of the block above. Reading that takes the YAML parser. */
async function inheritWorkspace(doc: Y.Doc, id: string, aboveId: string): Promise<void> {
  const [{ workspaceOf }, { setText }] = await Promise.all([
    import('@/lib/manifest/script-block'),
    import('@/lib/live/set-text'),
  ]);
  const workspace = workspaceOf(blockContent(doc, aboveId)?.settings ?? '');
  const text = blockText(doc, id);
  if (!workspace || !text || text.settings.toString() !== newBlock(text.fence).settings) return;
  setText(text.settings, newBlock(text.fence, workspace).settings);
}

/** A block to be put at `pos`. It is made at once, so that the very next key already lands in its code. */
export function newCompose(editor: Editor, pos: number, fence: ComposeFence, script = ''): Node {
  const { doc, delaySent } = editor.storage.page.live();
  const id = createBlock(doc, { ...newBlock(fence), script });
  const page = editor.state.doc;
  const above = page.children.slice(0, page.resolve(pos).index(0)).findLast(isCompose);
  if (above) delaySent(inheritWorkspace(doc, id, above.attrs.id).catch(toastError));
  return editor.schema.node('compose', { id });
}

/** On the clipboard a block is its text, since its id means nothing to another page. */
export function toClipboard(doc: Y.Doc, node: Node): DOMOutputSpec {
  const { fence, settings, script } = blockContent(doc, node.attrs.id) ?? newBlock('vance-compose');
  return [
    'pre',
    { 'data-fence': fence, 'data-settings': settings, 'data-script': script },
    script || settings,
  ];
}

export function fromClipboard(pageDoc: () => Y.Doc | undefined): TagParseRule {
  return {
    tag: 'pre[data-fence]',
    // Ahead of the code block, which takes any <pre>.
    priority: 60,
    getAttrs({ dataset: { fence = '', settings = '', script = '' } }) {
      const doc = pageDoc();
      return doc && isComposeFence(fence) ? { id: createBlock(doc, { fence, settings, script }) } : false;
    },
  };
}
