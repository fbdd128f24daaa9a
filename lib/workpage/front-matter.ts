import { isMap, isNode, isScalar, parseDocument, stringify } from 'yaml';
import { byteOrderMarkOf, lineEndOf, toLf, withLineEnd } from '@/lib/live/line-ends';
import { readMapping } from '@/lib/manifest/read-mapping';

const FRONT_MATTER = /^(\uFEFF?---[ \t]*(?:\r\n?|\n))(.*?)(?<=[\r\n])(---[ \t]*(?:\r\n?|\n|$))/s;

/** A page may also start with a rule and have another further down. Front matter starts with a key. */
const STARTS_WITH_KEY = /^(?:#[^\n]*\n\s*)*(?:$|\{|[^\s#][^\n]*:(?:\s|$))/;

function partsOf(page: string): { open: string; yaml: string; close: string } | undefined {
  const [, open, yaml = '', close = ''] = FRONT_MATTER.exec(page) ?? [];
  return open && STARTS_WITH_KEY.test(toLf(yaml)) ? { open, yaml, close } : undefined;
}

/** All that stands before a page's first block: its byte-order mark and its front matter. */
export function headOf(page: string): string {
  const parts = partsOf(page);
  return parts ? parts.open + parts.yaml + parts.close : byteOrderMarkOf(page);
}

/** The fields of a page's front matter; none when it is missing or is not valid YAML. */
export function readFrontMatter(page: string): Record<string, unknown> {
  return readMapping(toLf(partsOf(page)?.yaml ?? '')) ?? {};
}

function withField(yaml: string, key: string, value: unknown): string {
  const document = parseDocument(yaml);
  const map = isMap(document.contents) ? document.contents : undefined;
  if (map?.flow && document.errors.length === 0) {
    if (value === undefined) document.delete(key);
    else document.set(key, value);
    return document.toString({ lineWidth: 0 });
  }
  const lines = value === undefined ? '' : stringify({ [key]: value }, { lineWidth: 0 });
  const pair = map?.items.find((item) => isScalar(item.key) && String(item.key.value) === key);
  if (!pair) return yaml + lines;
  const valueEnd = isNode(pair.value) ? pair.value.range[1] : pair.key.range[1];
  const end = yaml.indexOf('\n', valueEnd - 1) + 1 || yaml.length;
  const comment = /^[ \t]+#.*/.exec(yaml.slice(valueEnd, end))?.[0] ?? '';
  return yaml.slice(0, pair.key.range[0]) + lines.replace('\n', () => `${comment}\n`) + yaml.slice(end);
}

/** Sets fields of a page's front matter, or removes those that are undefined. All other lines stay as they are. */
export function setFrontMatter(
  page: string,
  fields: Record<string, unknown>,
  lineEnd = lineEndOf(page),
): string {
  const parts = partsOf(page);
  const old = toLf(parts?.yaml ?? '');
  const yaml = Object.entries(fields).reduce((text, [key, value]) => withField(text, key, value), old);
  if (yaml === old) return page;
  const body = page.slice(headOf(page).length);
  if (parts) return parts.open + withLineEnd(yaml, lineEnd) + parts.close + body;
  return byteOrderMarkOf(page) + withLineEnd(`---\n${yaml}---\n${body ? '\n' : ''}`, lineEnd) + body;
}
