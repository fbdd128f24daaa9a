import { Refusal } from '@/lib/errors';
import { dropDeletedBlocks } from '@/lib/live/tree';
import { ageOf, storedSnapshot } from './copy';
import { Room, type RoomServices } from './room';

/** A document that nobody has open stays loaded for a while, since one run is usually followed by another. */
const IDLE_MS = 5 * 60_000;
const MOST_IDLE_ROOMS = 32;
/** A deleted block's text is kept for undo, until the page has been left alone for this long. */
const UNDO_MS = 24 * 3_600_000;

interface Entry {
  room: Promise<Room>;
  loaded?: Room;
  /** Calls that are using it. Tabs are counted by the room. */
  users: number;
}

/** The loaded documents, at most one room for each. */
export class Rooms {
  private readonly entries = new Map<string, Entry>();
  /** Oldest first, each with the timer that unloads it. */
  private readonly idle = new Map<string, NodeJS.Timeout>();

  constructor(private readonly services: RoomServices) {}

  private async load(id: string): Promise<Room> {
    const stored = await this.services.store.load(id);
    if (!stored || stored.kind === 'file') throw new Refusal('not_found', 'There is no such text document.');
    const { kind, text } = stored;
    const kept = storedSnapshot(stored);
    const snapshot = kept ?? (await this.services.rewriter.rewrite({ kind, stored: null, text })).snapshot;
    const room = await Room.open(id, kind, snapshot, this.services);
    // Once its state is stored, a page opens without being parsed.
    if (!kept && kind === 'page') room.changed();
    if (ageOf(snapshot) > UNDO_MS) dropDeletedBlocks(room.doc);
    return room;
  }

  /** Loads a document if need be, and keeps it loaded while `work` runs. */
  async use<Result>(id: string, work: (room: Room) => Result | Promise<Result>): Promise<Result> {
    const entry = this.entries.get(id) ?? { room: this.load(id), users: 0 };
    this.entries.set(id, entry);
    entry.users++;
    this.wake(id);
    try {
      entry.loaded = await entry.room;
      return await work(entry.loaded);
    } finally {
      entry.users--;
      if (entry.loaded) this.release(id);
      else if (this.entries.get(id) === entry) this.entries.delete(id);
    }
  }

  private wake(id: string): void {
    clearTimeout(this.idle.get(id));
    this.idle.delete(id);
  }

  /** Starts the countdown to unloading, if this was the last user or tab. */
  release(id: string): void {
    const entry = this.entries.get(id);
    if (!entry || entry.users > 0 || entry.loaded?.tabs.size) return;
    this.wake(id);
    this.idle.set(id, setTimeout(() => this.unloadIfStored(id), IDLE_MS).unref());
    for (const oldest of [...this.idle.keys()].slice(0, -MOST_IDLE_ROOMS)) this.unloadIfStored(oldest);
  }

  /** Edits that could not be stored yet exist nowhere else. */
  private unloadIfStored(id: string): void {
    if (this.entries.get(id)?.loaded?.isStored) this.unload(id);
    else this.idle.get(id)?.refresh();
  }

  unload(id: string): void {
    this.wake(id);
    this.entries.get(id)?.loaded?.destroy();
    this.entries.delete(id);
  }

  has(id: string): boolean {
    return this.entries.has(id);
  }

  loaded(): Room[] {
    return [...this.entries.values()].flatMap((entry) => entry.loaded ?? []);
  }

  ids(): string[] {
    return [...this.entries.keys()];
  }
}
