import { toast } from '@/components/ui/toast';

const MOST_TOLD = 3;

/** Tells of what an import could not carry over. */
export function tellNotes(notes: string[] = []): void {
  for (const note of notes.slice(0, MOST_TOLD)) toast(note);
  if (notes.length > MOST_TOLD) toast(`${notes.length - MOST_TOLD} more things could not be carried over.`);
}
