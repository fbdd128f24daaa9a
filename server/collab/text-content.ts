import type * as Y from 'yjs';
import { textOf, WHOLE_DOCUMENT } from '@/lib/live/layout';
import { byteOrderMarkOf, lineEndOf, toLf, withLineEnd } from '@/lib/live/line-ends';
import { setText } from '@/lib/live/set-text';
import { joinManaged, splitManaged } from '@/lib/manifest/managed';
import { type Content, changeManaged, sameJson } from './content';
import type { LiveBlock, Managed } from './types';

/** Gives `text` the line ends of `old`. Lines around the change keep their own, should the file mix them. */
function withLineEndsOf(old: string, text: string): string {
  if (!old.includes('\r')) return text;
  if (!/\r(?!\n)|(?<!\r)\n/.test(old)) return withLineEnd(text, '\r\n');
  const [before, after] = [old.split(/(?<=\n|\r(?!\n))/), text.split(/(?<=\n)/)];
  const most = Math.min(before.length, after.length);
  const same = (index: number) => toLf(before.at(index) ?? '') === after.at(index);
  let [top, bottom] = [0, 0];
  while (top < most && same(top)) top++;
  while (top + bottom < most && same(-bottom - 1)) bottom++;
  const changed = withLineEnd(after.slice(top, after.length - bottom).join(''), lineEndOf(old));
  return before.slice(0, top).join('') + changed + before.slice(before.length - bottom).join('');
}

/** Any text but a page: one Y.Text. A compose document is also one block, with its managed block lifted out. */
export class TextContent implements Content {
  readonly managed = new Map<string, Managed>();
  /** The text as last printed, and its two parts. */
  private last: { text: string; source: string; managed: Managed | undefined } = {
    text: '',
    source: '',
    managed: undefined,
  };

  constructor(
    private readonly doc: Y.Doc,
    private readonly isCompose: () => boolean,
  ) {}

  print() {
    const managed = this.managed.get(WHOLE_DOCUMENT);
    const source = withLineEndsOf(this.last.source, textOf(this.doc).toString());
    if (source !== this.last.source || !sameJson(managed, this.last.managed)) {
      const body = managed || this.isCompose() ? joinManaged(source, managed ?? null) : source;
      this.last = { text: byteOrderMarkOf(this.last.text) + body, source, managed };
    }
    return { text: this.last.text, memo: null };
  }

  restore(text: string): void {
    this.remember(text, this.managed.has(WHOLE_DOCUMENT));
    this.last.source = withLineEndsOf(this.last.source, textOf(this.doc).toString());
  }

  apply(text: string): void {
    const managed = this.remember(text, this.isCompose());
    changeManaged(this, new Map([[WHOLE_DOCUMENT, managed]]));
    this.last.managed = this.managed.get(WHOLE_DOCUMENT);
    setText(textOf(this.doc), this.last.source);
  }

  private remember(text: string, lift: boolean): Managed | null {
    const body = text.slice(byteOrderMarkOf(text).length);
    const { source, managed } = lift ? splitManaged(body) : { source: body, managed: null };
    this.last = { text, source, managed: this.managed.get(WHOLE_DOCUMENT) };
    return managed;
  }

  adopt(other: this): void {
    this.last = other.last;
  }

  blocks(): LiveBlock[] {
    if (!this.isCompose()) return [];
    const managed = this.managed.get(WHOLE_DOCUMENT) ?? null;
    return [{ id: WHOLE_DOCUMENT, fence: 'vance-compose', source: textOf(this.doc).toString(), managed }];
  }

  hasBlock(id: string): boolean {
    return id === WHOLE_DOCUMENT;
  }
}
