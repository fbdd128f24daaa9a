/** Rewrites what a page has no block for, where the editor's own reading of it would change its meaning. */

const PLAIN = '0123456789+-−=()n';
const shifted: Record<string, string> = { SUP: '⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻⁻⁼⁽⁾ⁿ', SUB: '₀₁₂₃₄₅₆₇₈₉₊₋₋₌₍₎ₙ' };

/** Or else 10³ would be 103. */
function spellShifted(element: Element): void {
  const signs = [...element.textContent].map((sign) => shifted[element.tagName]?.[PLAIN.indexOf(sign)]);
  if (element.childElementCount === 0 && signs.every(Boolean)) element.replaceWith(signs.join(''));
}

function rename(element: Element, tag: string): HTMLElement {
  const renamed = element.ownerDocument.createElement(tag);
  renamed.append(...element.childNodes);
  element.replaceWith(renamed);
  return renamed;
}

/** A cell holds only lines of text, and any other block would cut its table in two. */
function flattenCell(cell: Element): void {
  for (const code of cell.querySelectorAll('pre')) {
    const lines = code.textContent.trimEnd().split('\n');
    code.replaceChildren(...lines.flatMap((line) => [document.createElement('br'), line]).slice(1));
  }
  for (const block of cell.querySelectorAll('h1, h2, h3, h4, h5, h6, ul, ol, li, blockquote, pre, hr'))
    rename(block, 'div');
}

/** Markdown has no merged cells, and the cells beside one would be stored in the wrong column. */
function splitMergedCells({ rows }: HTMLTableElement): void {
  const rowsCovered: number[] = [];
  for (const row of rows) {
    let column = 0;
    const fillCovered = (next: Element | null) => {
      for (; rowsCovered[column]; column++) {
        row.insertBefore(document.createElement('td'), next);
        rowsCovered[column] = (rowsCovered[column] ?? 1) - 1;
      }
    };
    for (const cell of [...row.cells]) {
      fillCovered(cell);
      const { colSpan, rowSpan } = cell;
      cell.after(...Array.from({ length: colSpan - 1 }, () => document.createElement(cell.tagName)));
      for (const end = column + colSpan; column < end; column++)
        rowsCovered[column] = Math.max(rowSpan - 1, 0);
      cell.colSpan = cell.rowSpan = 1;
    }
    fillCovered(null);
  }
}

function markToDo(box: HTMLInputElement): void {
  const item = box.closest('li');
  if (item) Object.assign(item.dataset, { type: 'taskItem', checked: box.checked });
  box.remove();
}

function markToggle(details: Element): void {
  const summary = details.querySelector(':scope > summary');
  summary?.remove();
  Object.assign(rename(details, 'div').dataset, {
    type: 'toggle',
    summary: summary?.textContent.trim() ?? '',
  });
}

/** GitHub names the grammar on a box around the code, as in `highlight-source-python` or `highlight-text-html-basic`. */
function markLanguage(pre: Element): void {
  const language = /\bhighlight-(?:source|text)-([\w+]+)/.exec(pre.parentElement?.className ?? '')?.[1];
  if (!language) return;
  const code = Object.assign(pre.ownerDocument.createElement('code'), { className: `language-${language}` });
  code.append(...pre.childNodes);
  pre.append(code);
}

export function fitWebPage(html: string): string {
  if (html.includes('data-pm-slice')) return html;
  const template = Object.assign(document.createElement('template'), { innerHTML: html });
  const { content } = template;
  content.querySelectorAll('sup, sub').forEach(spellShifted);
  // A table around another one, or of a single cell, only lays out a mail or an old site.
  for (const table of content.querySelectorAll('table')) {
    if (table.querySelector('table')) continue;
    const cells = table.querySelectorAll('td, th');
    if (cells.length > 1) cells.forEach(flattenCell);
    splitMergedCells(table);
  }
  content
    .querySelectorAll<HTMLInputElement>(':is(li, li > p) > [type=checkbox]:first-child')
    .forEach(markToDo);
  content.querySelectorAll('details:not(td *, th *)').forEach(markToggle);
  content.querySelectorAll('.highlight > pre').forEach(markLanguage);
  return template.innerHTML;
}
