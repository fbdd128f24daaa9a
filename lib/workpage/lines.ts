export interface Line {
  /** With its line end. */
  text: string;
  /** The language of the fence around it, '' when the fence names none, or null in prose. */
  fence: string | null;
  /** Opens or closes a fence. */
  edge: boolean;
}

/** Tells prose from code without parsing, for work on thousands of pages, which would take seconds to parse. */
export function* linesOf(markdown: string): Generator<Line> {
  let open: { marks: string; language: string } | null = null;
  for (const text of markdown.split(/(?<=\n)/)) {
    const [, marks, language = ''] = /^\s*(`{3,}(?=[^`]*$)|~{3,})[ \t]*(\S*)/.exec(text) ?? [];
    const edge: boolean = !!marks && (!open || (marks.startsWith(open.marks) && !language));
    if (marks && edge) open = open ? null : { marks, language };
    yield { text, fence: open?.language ?? null, edge };
  }
}
