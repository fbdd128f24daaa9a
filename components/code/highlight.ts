import type { createLowlight } from 'lowlight';
import { grammars, languageOf } from './languages';
import './code.css';

export interface Token {
  from: number;
  to: number;
  className: string;
}

type Lowlight = ReturnType<typeof createLowlight>;
type Node = ReturnType<Lowlight['highlight']>['children'][number];

/** Longer code stays plain, since colouring it would hold up typing. */
const MAX_CHARS = 50_000;

/** Few colours, chosen so that they stay the same when the editor takes over. */
const colours: Record<string, string> = {
  keyword: 'keyword',
  built_in: 'keyword',
  literal: 'keyword',
  name: 'keyword',
  section: 'keyword',
  'selector-tag': 'keyword',
  string: 'string',
  regexp: 'string',
  addition: 'string',
  deletion: 'keyword',
  number: 'number',
  variable: 'number',
  comment: 'comment',
  attr: 'key',
  attribute: 'key',
  type: 'key',
  subst: 'plain',
};

let lowlight: Lowlight | undefined;

/** Null until `highlight` has loaded the language. */
export function highlightNow(code: string, language: string): Token[] | null {
  const name = languageOf(language);
  if (!code || !grammars.has(name) || code.length > MAX_CHARS) return [];
  if (!lowlight?.registered(name)) return null;
  const tokens: Token[] = [];
  let from = 0;
  const walk = (node: Node, colour?: string): void => {
    if (node.type === 'text') {
      const to = from + node.value.length;
      if (colour) tokens.push({ from, to, className: `code-${colour}` });
      from = to;
    } else if (node.type === 'element') {
      const [scope = ''] = node.properties.className as string[];
      for (const child of node.children) walk(child, colours[scope.replace('hljs-', '')] ?? colour);
    }
  };
  for (const node of lowlight.highlight(name, code).children) walk(node);
  return tokens;
}

/** The coloured stretches of `code`, in order and without overlap. */
export async function highlight(code: string, language: string): Promise<Token[]> {
  const name = languageOf(language);
  const load = grammars.get(name);
  if (load && !lowlight?.registered(name)) {
    const [{ createLowlight }, grammar] = await Promise.all([import('./lowlight'), load()]);
    lowlight ??= createLowlight();
    lowlight.register(name, grammar.default);
  }
  return highlightNow(code, name) ?? [];
}
