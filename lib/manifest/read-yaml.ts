import { type Alias, isAlias, isMap, isScalar, isSeq, Lexer, type ParsedNode, parseDocument } from 'yaml';
import { limits } from '@/lib/limits';
import { Problem } from './problem';

export interface YamlTree {
  root: ParsedNode | null;
  aliases: Map<Alias, ParsedNode>;
}

const tooDeep = `The YAML is nested more than ${limits.manifestDepth} levels deep.`;

const plainWords: Record<string, string> = {
  RESOURCE_EXHAUSTION: tooDeep,
  MULTIPLE_DOCS: 'A manifest is one YAML document. Remove this "---".',
  TAB_AS_INDENT: 'YAML is indented with spaces, not tabs.',
  BLOCK_AS_IMPLICIT_KEY: 'Check the indentation here, and put quotes around a value that contains ": ".',
};

/** Building the tree is what takes time, so a flood of tokens is refused before that. A script is one token. */
function refuseFlood(text: string): void {
  if (text.length <= limits.manifestTokens) return;
  let tokens = 0;
  for (const _ of new Lexer().lex(text)) {
    if (++tokens <= limits.manifestTokens) continue;
    throw new Problem(
      `A manifest may hold at most ${limits.manifestTokens} YAML tokens, apart from its scripts.`,
      0,
    );
  }
}

/** Parses YAML, refusing any whose depth, or size once its aliases are expanded, is past the limits. */
export function readYaml(text: string): YamlTree {
  refuseFlood(text);
  // The library's own check for repeated keys takes quadratic time.
  const document = parseDocument(text, { prettyErrors: false, uniqueKeys: false });
  const [error] = document.errors;
  if (error) throw new Problem(plainWords[error.code] ?? `Invalid YAML: ${error.message}.`, error.pos[0]);

  const aliases = new Map<Alias, ParsedNode>();
  const anchors = new Map<string, { node: ParsedNode; size: number }>();
  let values = 0;

  function measure(node: ParsedNode | null, depth: number): void {
    if (!node) return;
    const [offset] = node.range;
    if (depth > limits.manifestDepth) throw new Problem(tooDeep, offset);
    // YAML would take the `!` of `! grep x` for a tag and drop it, which turns the command around.
    if (node.tag && node.tag !== 'tag:yaml.org,2002:str') {
      throw new Problem('Put quotes around a value that starts with "!".', text.lastIndexOf('!', offset));
    }
    const before = values++;
    if (isAlias(node)) {
      const anchor = anchors.get(node.source);
      if (!anchor) {
        throw new Problem(
          `No anchor &${node.source} comes before this. Put quotes around text that starts with "*".`,
          offset,
        );
      }
      aliases.set(node, anchor.node);
      values += anchor.size;
    } else if (isSeq(node)) {
      for (const item of node.items) measure(item, depth + 1);
    } else if (isMap(node)) {
      const keys = new Set<unknown>();
      for (const { key, value } of node.items) {
        if (!isScalar(key))
          throw new Problem('A key must be plain text. Put quotes around this value.', offset);
        if (keys.has(key.source)) throw new Problem(`"${key.source}" is given twice.`, key.range[0]);
        keys.add(key.source);
        measure(value, depth + 1);
      }
    }
    if (values > limits.manifestValues || aliases.size > limits.manifestAliases) {
      const most = `${limits.manifestAliases} aliases, and ${limits.manifestValues} values once they are expanded`;
      throw new Problem(`A manifest may hold at most ${most}.`, offset);
    }
    if (node.anchor) anchors.set(node.anchor, { node, size: values - before });
  }

  measure(document.contents, 0);
  return { root: document.contents, aliases };
}
