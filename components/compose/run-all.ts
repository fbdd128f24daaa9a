import { createStore } from '@/components/live/store';

/** Runs every block of the open page, for the menus outside it. Null unless there is a page that this person may run. */
export const runAll = createStore<(() => void) | null>(null);
