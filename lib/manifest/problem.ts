export type Path = readonly PropertyKey[];

/** A fault in a manifest's text, at a character offset. */
export class Problem extends Error {
  constructor(
    message: string,
    readonly offset: number,
  ) {
    super(message);
  }
}

/** A fault in a manifest's values, at a path such as `['tasks', 0, 'code']`. */
export interface Fault {
  path: Path;
  message: string;
}
