import { createStore } from '@/components/live/store';

/** The words of the search hit that was just chosen, until its page has shown them. */
export const sought = createStore<{ documentId: string; words: string[] } | null>(null);
