import type { LanguageFn } from 'highlight.js';

type Grammar = () => Promise<{ default: LanguageFn }>;

/** The aliases are other words in a fence, and file extensions. */
const entries: [name: string, aliases: string, grammar: Grammar][] = [
  ['bash', 'sh shell zsh', () => import('highlight.js/lib/languages/bash')],
  ['c', 'h', () => import('highlight.js/lib/languages/c')],
  ['cpp', 'c++ cc hpp', () => import('highlight.js/lib/languages/cpp')],
  ['css', '', () => import('highlight.js/lib/languages/css')],
  ['diff', 'patch', () => import('highlight.js/lib/languages/diff')],
  ['dockerfile', 'docker', () => import('highlight.js/lib/languages/dockerfile')],
  ['go', 'golang', () => import('highlight.js/lib/languages/go')],
  ['html', 'xml svg htm', () => import('highlight.js/lib/languages/xml')],
  ['java', '', () => import('highlight.js/lib/languages/java')],
  ['javascript', 'js jsx mjs cjs node', () => import('highlight.js/lib/languages/javascript')],
  ['json', 'jsonl ndjson ipynb', () => import('highlight.js/lib/languages/json')],
  ['julia', 'jl', () => import('highlight.js/lib/languages/julia')],
  ['latex', 'tex', () => import('highlight.js/lib/languages/latex')],
  ['markdown', 'md', () => import('highlight.js/lib/languages/markdown')],
  ['python', 'py python3', () => import('highlight.js/lib/languages/python')],
  ['r', 'rscript', () => import('highlight.js/lib/languages/r')],
  ['ruby', 'rb', () => import('highlight.js/lib/languages/ruby')],
  ['rust', 'rs', () => import('highlight.js/lib/languages/rust')],
  ['sql', '', () => import('highlight.js/lib/languages/sql')],
  ['toml', 'ini cfg', () => import('highlight.js/lib/languages/ini')],
  ['typescript', 'ts tsx', () => import('highlight.js/lib/languages/typescript')],
  ['yaml', 'yml', () => import('highlight.js/lib/languages/yaml')],
];

export const grammars = new Map(entries.map(([name, , grammar]) => [name, grammar]));
export const languageNames = [...grammars.keys()];

/** The language that a fence's word or a file's extension stands for. */
export function languageOf(word: string): string {
  const lower = word.toLowerCase();
  return entries.find(([name, aliases]) => [name, ...aliases.split(' ')].includes(lower))?.[0] ?? 'text';
}

export function languageOfPath(path: string): string {
  return languageOf(path.split(/[./]/).at(-1) ?? '');
}
