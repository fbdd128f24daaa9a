import type { Indexed } from './project-index';

const SNIPPET = { before: 40, length: 160 };

/** Zero unless every word is in the name or the text. Names count most, then words that stand together. */
export function scoreOf({ foldedLabel, foldedText }: Indexed, words: string[]): number {
  const phrase = words.join(' ');
  let inName = 0;
  for (const word of words) {
    if (foldedLabel.includes(word)) inName++;
    else if (!foldedText.includes(word)) return 0;
  }
  if (inName === words.length) return foldedLabel === phrase ? 6 : foldedLabel.startsWith(phrase) ? 5 : 4;
  return 1 + inName / words.length + Number(words.length > 1 && foldedText.includes(phrase));
}

/** The text around the first match; empty when only the name matched. */
export function snippetOf({ text, foldedText }: Indexed, words: string[]): string {
  const at = [words.join(' '), ...words].map((word) => foldedText.indexOf(word)).find((place) => place >= 0);
  if (at === undefined) return '';
  const lineStart = text.lastIndexOf('\n', at) + 1;
  const start = Math.max(lineStart, at - SNIPPET.before);
  const lead = text.slice(start, at);
  const shown = start === lineStart ? lead : `…${lead.slice(lead.indexOf(' ') + 1)}`;
  return (shown + text.slice(at, start + SNIPPET.length))
    .replace(/\s+/g, ' ')
    .replace(/\p{Cs}/gu, '')
    .trim();
}
