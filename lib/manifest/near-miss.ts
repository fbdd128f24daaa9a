import { distance } from 'fastest-levenshtein';

const fold = (word: string): string => word.toLowerCase().replace(/[-_\s]/g, '');
const letters = (word: string): string => [...word].sort().join('');

/** The known word that `typed` was probably meant to be. */
export function nearMiss(typed: string, known: readonly string[]): string | undefined {
  const word = fold(typed);
  // People date their manifests, and do not mean `gate` by it.
  if (word === 'date' && !known.includes(word)) return undefined;
  return (
    known.find((candidate) => fold(candidate) === word) ??
    known.find((candidate) => {
      const meant = fold(candidate);
      if (word.length >= 5 && meant.startsWith(word)) return true;
      if (Math.abs(word.length - meant.length) > 2) return false;
      const allowed = meant.length >= 9 || letters(word) === letters(meant) ? 2 : 1;
      return distance(word, meant) <= allowed;
    })
  );
}
