import { posix } from 'node:path';

/** The first error that an engine printed under `-file-line-error`, with its file as a workspace path. */
export function firstTexError(printed: string, cwd: string): string | undefined {
  const first = /^(?:! |(?:\.{0,2}\/).*?:\d+: )(.+)/m.exec(printed);
  if (!first?.[1]) return undefined;
  // Some errors, such as a missing package, get their place only from the stop that follows them.
  const rest = printed.slice(first.index);
  const [, file, line] = /^(\.{0,2}\/.*?):(\d+): /m.exec(rest) ?? [];
  const place = file ? `${posix.isAbsolute(file) ? file : posix.join(cwd, file)}, line ${line}: ` : '';
  const isUndefined = first[1].startsWith('Undefined control sequence');
  const macro = isUndefined ? /^.*\n.*(\\\S+) *$/m.exec(rest)?.[1] : undefined;
  return place + (macro ? `Undefined control sequence ${macro}.` : first[1]);
}

/** The first error of bibtex, biber or makeindex. */
export function firstHelperError(printed: string): string | undefined {
  const bibtex = /^(.*?)\n?---line (\d+) of file (.+)/m.exec(printed);
  if (!bibtex) return /^ERROR - (.+)/m.exec(printed)?.[1];
  const [, message, line, file] = bibtex;
  return file?.endsWith('.aux') ? message : `${file}, line ${line}: ${message}`;
}
