export interface Draft {
  /** The stored text that the editing started from. */
  base: string;
  text: string;
}

/** Source edits that are not saved yet, by document. They wait here while another page is open. */
export const drafts = new Map<string, Draft>();

function warnBeforeClosing(event: BeforeUnloadEvent): void {
  if (drafts.size > 0) event.preventDefault();
}

export function keepDraft(documentId: string, draft: Draft | null): void {
  if (draft) drafts.set(documentId, draft);
  else drafts.delete(documentId);
  addEventListener('beforeunload', warnBeforeClosing);
}
