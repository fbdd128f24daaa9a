const bases = new Map<string, string>();

function baseOf(letter: string): string {
  const base = bases.get(letter) ?? letter.normalize('NFD').charAt(0);
  bases.set(letter, base);
  return base;
}

/** Drops case and accents but keeps the length, so that a place found here is the same place in `text`. */
export function fold(text: string): string {
  return text
    .replace(/[\u00c0-\u024f\u0386-\u03ce\u1e00-\u1fff]/g, baseOf)
    .toLowerCase()
    .replaceAll('ς', 'σ');
}

export function searchWords(query: string): string[] {
  return [...new Set(fold(query.normalize()).split(/\s+/).filter(Boolean))];
}
