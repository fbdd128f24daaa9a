/** PostgreSQL takes no NUL, and UTF-8 has no half characters. The length stays, so that offsets hold. */
export function storable(text: string): string {
  return text.replace(/[\0\p{Cs}]/gu, '\uFFFD');
}
