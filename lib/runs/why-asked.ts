import type { Confirmation } from './types';

/** Authors are known by document and not by block, so it does not claim that they changed the code. */
export function whyAsked({ changedBy }: Confirmation): string {
  const people = new Intl.ListFormat('en').format(changedBy) || 'Somebody else';
  return `${people} edited this document, and its code reaches beyond the workbook.`;
}
