import type * as Y from 'yjs';

/** The language of a compose block's fence. */
export type ComposeFence =
  | 'vance-compose'
  | 'vance-compose-bash'
  | 'vance-compose-python'
  | 'vance-compose-js'
  | 'vance-compose-r'
  | 'vance-compose-agent';

/** The id of the one block that a compose document consists of. */
export const WHOLE_DOCUMENT = 'main';

/** A compose block's text. It lives beside the tree, so that moving the block never moves text under a typist. */
export interface BlockText {
  fence: ComposeFence;
  /** The whole manifest for `vance-compose`; for a script block, the manifest without its script. */
  settings: Y.Text;
  /** Empty for `vance-compose`. */
  script: Y.Text;
}

/** The prose of a page. */
export function treeOf(doc: Y.Doc): Y.XmlFragment {
  return doc.getXmlFragment('tree');
}

/** The content of any text document that is not a page, without a compose document's managed block. */
export function textOf(doc: Y.Doc): Y.Text {
  return doc.getText('text');
}

/** Holds one map with the fields of `BlockText` for each block id. */
export function blocksOf(doc: Y.Doc): Y.Map<Y.Map<unknown>> {
  return doc.getMap('blocks');
}

export function blockText(doc: Y.Doc, id: string): BlockText | undefined {
  const fields = blocksOf(doc).get(id);
  return fields && (Object.fromEntries(fields.entries()) as unknown as BlockText);
}
