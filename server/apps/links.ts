import { resolveVanceUri } from '@/lib/manifest/uri';
import { linesOf } from '@/lib/workpage/lines';

// Inline code comes first, so that a link inside it is passed over.
const IN_PROSE = /`[^`]*`|(\]\(|^ {0,3}\[[^^\]][^\]]*\]: *)(<[^<>]*>|(?:[^\s()]|\([^\s()]*\))+)/g;
const IN_CARD = /^((?:uri|href): *["']?)([^"'\r\n]*[^"'\s])/g;

/** Gives the targets of a page's links, images, embeds and link cards to `change`. Code is left alone. */
export function withLinks(page: string, change: (target: string) => string | undefined): string {
  function replace(whole: string, lead?: string, written?: string): string {
    if (!written) return whole;
    const [target = '', ...anchor] = written.replace(/^<|>$/g, '').split('#');
    const changed = change(target);
    return changed === undefined ? whole : lead + [changed, ...anchor].join('#');
  }
  const lines: string[] = [];
  for (const { text, fence } of linesOf(page)) {
    if (fence === null) lines.push(text.replace(IN_PROSE, replace));
    else
      lines.push(fence === 'vance-embed' || fence === 'vance-link' ? text.replace(IN_CARD, replace) : text);
  }
  return lines.join('');
}

/** The path in this project that a `vance:` URI names, if it names one. */
export function pathOfUri(uri: string, baseDir: string): string | undefined {
  try {
    const { project, path } = resolveVanceUri(uri, baseDir);
    return project === null ? path.normalize() : undefined;
  } catch {
    return undefined;
  }
}
