import type { OpenDocument } from '@/lib/documents/types';
import { documentUrl } from '@/lib/documents/url';
import { type DocumentRef, resolveVanceUri, schemeOf } from '@/lib/manifest/uri';

type Place = Pick<OpenDocument, 'projectId' | 'path' | 'baseDir'>;

const openable = ['http:', 'https:', 'mailto:', 'tel:'];

/** The document that a `vance:` URI names, or a plain relative path, which starts beside the page as on GitHub. */
export function documentAt(href: string, from: Place): (DocumentRef & { project: string }) | null {
  const scheme = schemeOf(href);
  if (scheme === null ? /^[/\\]/.test(href) : scheme !== 'vance') return null;
  const [uri = ''] = href.split('#');
  try {
    const { project, path } = scheme
      ? resolveVanceUri(uri, from.baseDir)
      : resolveVanceUri(`vance:${uri}`, from.path.replace(/[^/]*$/, ''));
    return { project: project ?? from.projectId, path };
  } catch {
    return null;
  }
}

/** Where a link leads, or null where it must lead nowhere. Every `href` on a page comes from here. */
export function linkTarget(href: string, from: Place): string | null {
  if (href.startsWith('#')) return href;
  const target = documentAt(href, from);
  if (target) return documentUrl(target.project, target.path) + (/#.*/.exec(href)?.[0] ?? '');
  // The browser's own parser decides, since it skips spaces and control characters within a scheme.
  const url = URL.parse(href, href.startsWith('/') ? 'https://app.invalid' : undefined);
  if (!url || !openable.includes(url.protocol)) return null;
  return url.host === 'app.invalid' ? href : url.href;
}

/** What people type into a link field seldom has a scheme. */
export function completeAddress(typed: string): string {
  const text = typed.trim();
  if (/^[^\s@/:]+@[^\s@/]+\.\w+$/.test(text)) return `mailto:${text}`;
  const looksLikeHost =
    /^[\w-]+(\.[\w-]+)+(:\d+)?([/?#]|$)/.test(text) && !/^[^/]*\.(md|ya?ml|csv)(#|$)/.test(text);
  return looksLikeHost ? `https://${text}` : text;
}
