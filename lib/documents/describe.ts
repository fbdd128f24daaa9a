import { readMapping } from '@/lib/manifest/read-mapping';
import { storable } from '@/lib/storable';
import { readFrontMatter } from '@/lib/workpage/front-matter';
import { kindByName } from './paths';
import type { DocumentEntry, DocumentKind } from './types';

const DECLARED_KINDS: DocumentKind[] = ['compose', 'records', 'tree', 'chart'];

/** This runs at every save, so a data file of megabytes is searched, never parsed. */
const META_KIND =
  /(?:^|[{,]\s*)["']?\$meta["']?\s*:(?:\s*\{[^}]{0,500}?|(?:[^\n]*\n[ \t]+){1,20}?)["']?\bkind["']?\s*:\s*["']?(\w+)/m;
const LARGEST_PARSED = 32 * 1024;

function declaredKind(path: string, text: string): DocumentKind | undefined {
  if (!/\.(ya?ml|json)$/i.test(path) || !text.includes('$meta')) return undefined;
  const kind = META_KIND.exec(text.replace(/^\uFEFF/, ''))?.[1];
  return DECLARED_KINDS.find((known) => known === kind);
}

function fieldsOf(kind: DocumentKind, text: string): Record<string, unknown> {
  if (kind === 'page') return readFrontMatter(text);
  const titled = (kind === 'app' || kind === 'compose') && text.length <= LARGEST_PARSED;
  return (titled && readMapping(text)) || {};
}

function label(value: unknown): string | null {
  return (
    ((typeof value === 'string' || typeof value === 'number') &&
      storable(String(value).trim().slice(0, 300))) ||
    null
  );
}

/** What lists show of a document. `text` is null for one that is not editable text. */
export function describe(
  path: string,
  text: string | null,
): Pick<DocumentEntry, 'kind' | 'title' | 'icon' | 'sortIndex'> {
  const kind = text === null ? 'file' : (kindByName(path) ?? declaredKind(path, text) ?? 'text');
  const { title, icon, sortIndex } = fieldsOf(kind, text ?? '');
  return {
    kind,
    title: label(title),
    icon: label(icon),
    sortIndex: Number.isFinite(sortIndex) ? Number(sortIndex) : null,
  };
}
