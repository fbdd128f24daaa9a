import { BarChart, LineChart, PieChart, ScatterChart } from 'echarts/charts';
import { GridComponent, LegendComponent, TooltipComponent } from 'echarts/components';
import { init, use as register } from 'echarts/core';
import { SVGRenderer } from 'echarts/renderers';
import { nameOf } from '@/lib/documents/paths';
import { Refusal } from '@/lib/errors';
import { parseChart } from '@/lib/kinds/chart';
import { chartOption } from '@/lib/kinds/chart-option';
import type { TablePage } from '@/lib/kinds/table';
import { parseTree, type TreeItem } from '@/lib/kinds/tree';
import { base64Of, type Shown, type ShownFile, textOf } from '../exported';
import { cleanHtml, markdownHtml, type Reading } from './markdown';
import { escaped, tag } from './markup';

register([BarChart, LineChart, PieChart, ScatterChart]);
register([GridComponent, LegendComponent, TooltipComponent, SVGRenderer]);

const dataUrl = (file: ShownFile): string => `data:${file.mime};base64,${base64Of(file)}`;

/** The Markdown parser escapes an address its own way. */
const plainAddress = (address: string): string => encodeURI(address).replaceAll('%25', '%');

export function pictureFrom(files: Map<string, Shown> = new Map()): Reading['picture'] {
  const plain = new Map([...files].map(([address, file]) => [plainAddress(address), file]));
  return (address) => {
    const file = plain.get(plainAddress(address));
    return file?.type === 'file' && file.kind === 'image' ? dataUrl(file) : undefined;
  };
}

/** An SVG file in an `img` runs no script. */
function image(file: ShownFile): string {
  return `<img src="${escaped(dataUrl(file))}" alt="${escaped(file.title ?? nameOf(file.name))}">`;
}

function chart(file: ShownFile): string {
  const given = parseChart(textOf(file));
  const drawn = init(null, null, { renderer: 'svg', ssr: true, width: 720, height: 340 });
  drawn.setOption({ ...chartOption(given, 'light'), textStyle: { fontFamily: 'sans-serif' } });
  const bytes = Buffer.from(drawn.renderToSVGString());
  drawn.dispose();
  return (
    tag('figcaption', escaped(String(given.chart.title ?? ''))) +
    image({ ...file, mime: 'image/svg+xml', bytes })
  );
}

function list(items: TreeItem[]): string {
  return tag('ul', items.map(({ text, children }) => tag('li', escaped(text) + list(children))).join(''));
}

function download(file: ShownFile): string {
  const name = escaped(nameOf(file.name));
  return `<a download="${name}" href="data:application/octet-stream;base64,${base64Of(file)}">${name}</a>`;
}

function html(file: ShownFile): string {
  const text = textOf(file);
  const scripted = /<script\b/i.test(text) && 'This output has scripts, which do not run here.';
  return cleanHtml(text) + tag('p', scripted || '', 'note');
}

const renderers: Record<ShownFile['kind'], (file: ShownFile) => string> = {
  image,
  chart,
  html,
  markdown: (file) => markdownHtml(textOf(file), { picture: pictureFrom(file.pictures) }),
  tree: (file) => list(parseTree(textOf(file))),
  text: (file) => tag('pre', escaped(textOf(file))),
  other: download,
};

function table({ columns, rows, total }: TablePage): string {
  const row = (name: string, cells: string[]): string => {
    const opening = (index: number) => (columns[index]?.type === 'number' ? `${name} class="number"` : name);
    return tag('tr', cells.map((cell, index) => `<${opening(index)}>${escaped(cell)}</${name}>`).join(''));
  };
  const names = columns.map(({ name }) => name);
  const body = rows.map((cells) => row('td', cells)).join('');
  const cut = total !== null && total > rows.length;
  return (
    tag('table', tag('thead', row('th', names)) + tag('tbody', body), 'records') +
    tag('p', cut ? `The first ${rows.length} of ${total.toLocaleString('en')} rows.` : '', 'note')
  );
}

export function shownHtml(shown: Shown): string {
  if (shown.type === 'text') return tag('pre', escaped(shown.text));
  if (shown.type === 'note') return tag('p', escaped(shown.text), 'note');
  if (shown.type === 'error') return tag('pre', escaped(shown.text || shown.title), 'error');
  try {
    const body = shown.type === 'table' ? table(shown.page) : renderers[shown.kind](shown);
    return tag('figure', tag('figcaption', escaped(shown.title ?? '')) + body);
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    return tag('p', escaped(error.message), 'note');
  }
}
