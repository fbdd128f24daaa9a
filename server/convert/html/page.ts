import GithubSlugger from 'github-slugger';
import type { RootContent } from 'mdast';
import { type BlockCode, cardOf } from '@/lib/workpage/shown-fences';
import { type ExportedPage, partsOf, type Shown } from '../exported';
import { markdownHtml, nodesHtml, type Reading } from './markdown';
import { codeHtml, escaped, tag } from './markup';
import { pictureFrom, shownHtml } from './shown';
import { style } from './style';

/** Should anything get past the cleaning, it can still neither run nor load. */
const POLICY =
  "default-src 'none'; img-src data:; style-src 'unsafe-inline'; base-uri 'none'; form-action 'none'";

/** Text is escaped and attributes are quoted, so this is found only where it was put. */
const CONTENTS = '<nav id="contents"></nav>';

function blockHtml(
  { title, description, hidden, language, code }: BlockCode,
  results: Shown[],
  withCode: boolean,
) {
  // A traceback quotes the code.
  const shown = results.map((one) =>
    one.type === 'error' && (hidden || !withCode) ? { ...one, text: '' } : one,
  );
  const heading = tag('h4', escaped(title ?? '')) + tag('p', escaped(description ?? ''), 'note');
  const source = withCode && !hidden ? codeHtml(code, language) : '';
  return tag('section', heading + source + shown.map(shownHtml).join(''), 'block');
}

export function pageHtml(page: ExportedPage, withCode: boolean): string {
  const { head, parts } = partsOf(page);
  const headings: Required<Reading>['headings'] = { slugger: new GithubSlugger(), found: [] };
  const blocks = new Map<string, string>();

  function cardHtml(language: string, body: string): string | undefined {
    const card = cardOf(language, body);
    if (!card) return undefined;
    const { title = '', summary = '', description = '', severity = 'info', uri = '', href = '' } = card;
    const inner = markdownHtml(card.body ?? '', { ...reading, headings: undefined });
    const link = /^https?:/i.test(href)
      ? `<a href="${escaped(href)}">${escaped(title || href)}</a>`
      : escaped(title);
    const cards: Record<string, () => string> = {
      'vance-callout': () => tag('aside', tag('strong', escaped(title)) + inner, escaped(severity)),
      'vance-toggle': () => `<details open>${tag('summary', escaped(summary))}${inner}</details>`,
      'vance-link': () => tag('aside', tag('strong', link) + tag('p', escaped(description))),
      'vance-embed': () => shownHtml(page.files.get(uri) ?? { type: 'note', text: `See ${uri}` }),
      'vance-toc': () => CONTENTS,
    };
    return cards[language]?.();
  }

  const reading: Reading = {
    headings,
    fence: (language, body) => blocks.get(language) ?? cardHtml(language, body),
    picture: pictureFrom(page.files),
  };
  // Blocks wait as empty fences, so that footnotes and link definitions hold across the whole page.
  const nodes = parts.map((part, index): RootContent => {
    if ('node' in part) return part.node;
    blocks.set(`block:${index}`, blockHtml(part.block, part.results, withCode));
    return { type: 'code', lang: `block:${index}`, value: '' };
  });
  const body = nodesHtml(nodes, reading);
  const contents = headings.found.map(
    ({ id, text, level }) =>
      `<a href="#${escaped(id)}" style="margin-left:${level - 1}em">${escaped(text)}</a>`,
  );
  const params = head.params.map(([label, value]) => `<dt>${escaped(label)}</dt><dd>${escaped(value)}</dd>`);
  const header =
    tag('h1', escaped(`${head.icon} ${head.title}`.trim())) + tag('p', escaped(head.description));
  return `<!doctype html>
<html>
<head>
<meta charset="utf-8">
<meta http-equiv="Content-Security-Policy" content="${POLICY}">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta name="referrer" content="no-referrer">
<title>${escaped(page.label)}</title>
<style>${style}</style>
</head>
<body>
${tag('header', header)}${tag('dl', params.join(''), 'params')}
<main>${body.replace(CONTENTS, () => tag('nav', contents.join('')))}</main>
</body>
</html>
`;
}
