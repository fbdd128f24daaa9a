import type { Language } from '@/lib/notebook/write-blocks';
import type { ParamValues } from '@/lib/params/types';
import { environmentOf } from '@/lib/params/values';
import { type BlockCode, cardOf } from '@/lib/workpage/shown-fences';
import { base64Of, type ExportedPage, type Part, partsOf, type Shown, textOf } from './exported';
import { shownHtml } from './html/shown';

const kernels = {
  python: { name: 'python3', display_name: 'Python 3', language: 'python' },
  r: { name: 'ir', display_name: 'R', language: 'R' },
  bash: { name: 'bash', display_name: 'Bash', language: 'bash' },
};
type Kernel = keyof typeof kernels;

const cellMagics: Partial<Record<Language | 'yaml', string>> = {
  bash: '%%bash',
  r: '%%R',
  js: '%%script node',
};

const linesOf = (text: string): string[] => text.split(/(?<=\n)/).filter(Boolean);

function sourceFor({ language, code }: BlockCode, kernel: Kernel): string {
  if (language === kernel) return code;
  const magic = kernel === 'python' && cellMagics[language];
  return magic ? `${magic}\n${code}` : `This block runs only in Damogran.\n${code}`.replace(/^/gm, '# ');
}

/** Gives the code its `params` and its environment variables, as a page does. */
function paramsSource(params: ParamValues, kernel: Kernel): string {
  const json = JSON.stringify;
  const pairs = (values: ParamValues, sign: string, yes: string, no: string): string =>
    Object.entries(values)
      .map(
        ([name, value]) => `${json(name)}${sign}${value === true ? yes : value === false ? no : json(value)}`,
      )
      .join(', ');
  const env = environmentOf(params);
  if (kernel === 'r')
    return `params <- list(${pairs(params, ' = ', 'TRUE', 'FALSE')})\nSys.setenv(${pairs(env, ' = ', '', '')})`;
  if (kernel === 'python')
    return `import os\nparams = {${pairs(params, ': ', 'True', 'False')}}\nos.environ.update(${json(env)})`;
  return Object.entries(env)
    .map(([name, value]) => `export ${name}='${value.replaceAll("'", `'\\''`)}'`)
    .join('\n');
}

function formsOf(shown: Shown): Record<string, string> {
  if (shown.type === 'note') return { 'text/plain': shown.text };
  if (shown.type === 'file' && shown.kind === 'image')
    return { [shown.mime]: shown.mime === 'image/svg+xml' ? textOf(shown) : base64Of(shown) };
  // An output can have no attachments, and Jupyter shows HTML rather than Markdown.
  if (shown.type === 'file' && shown.pictures?.size)
    return { 'text/markdown': textOf(shown), 'text/html': shownHtml(shown) };
  if (shown.type === 'file' && ['html', 'markdown', 'text'].includes(shown.kind))
    return { [shown.kind === 'text' ? 'text/plain' : `text/${shown.kind}`]: textOf(shown) };
  return { 'text/html': shownHtml(shown) };
}

function outputOf(shown: Shown): object {
  if (shown.type === 'error') {
    const [, ename = 'Error', evalue = shown.title] = /^(\w+): (.*)$/s.exec(shown.title) ?? [];
    return { output_type: 'error', ename, evalue, traceback: (shown.text || shown.title).split('\n') };
  }
  if (shown.type !== 'text') return { output_type: 'display_data', data: formsOf(shown), metadata: {} };
  const text = linesOf(shown.text);
  return shown.stream === 'result'
    ? { output_type: 'execute_result', data: { 'text/plain': text }, metadata: {}, execution_count: null }
    : { output_type: 'stream', name: shown.stream === 'stderr' ? 'stderr' : 'stdout', text };
}

/** The page's own fences as Markdown that Jupyter shows. */
function plainMarkdown({ node, source }: Extract<Part, { source: string }>, page: ExportedPage): string {
  const language = (node.type === 'code' && node.lang) || '';
  const card = node.type === 'code' && cardOf(language, node.value);
  if (!card) return source;
  const { title, summary, body = '', href, description = '', uri = '' } = card;
  const heading = title ?? summary;
  const embedded = page.files.get(uri);
  const cards: Record<string, string> = {
    'vance-callout': `${heading ? `**${heading}**\n\n` : ''}${body}`.trim().replace(/^/gm, '> '),
    'vance-toggle': `${heading ? `**${heading}**\n\n` : ''}${body}`.trim(),
    'vance-link': `[${title || href}](${href}) ${description}`.trim(),
    'vance-embed': embedded ? shownHtml(embedded) : `See ${uri}`,
    'vance-toc': '',
  };
  return cards[language] ?? source;
}

function markdownCell(markdown: string, { files }: ExportedPage): object {
  const attachments: Record<string, object> = {};
  const source = markdown.replace(/(?<=!\[[^\]\n]{0,500}\]\(<?)[^\s)>]+/g, (address) => {
    const file = files.get(address);
    if (file?.type !== 'file' || file.kind !== 'image') return address;
    const name = `image-${Object.keys(attachments).length + 1}`;
    attachments[name] = { [file.mime]: base64Of(file) };
    return `attachment:${name}`;
  });
  const attached = Object.keys(attachments).length > 0 && { attachments };
  return { cell_type: 'markdown', metadata: {}, source: linesOf(source), ...attached };
}

function codeCell(source: string, results: Shown[], metadata = {}): object {
  const outputs = results.map(outputOf);
  return { cell_type: 'code', execution_count: null, metadata, source: linesOf(source), outputs };
}

export function pageNotebook(page: ExportedPage): string {
  const { head, parts } = partsOf(page);
  const used = new Set(parts.map((part) => 'block' in part && part.block.language));
  const onlyBash = used.has('bash') && !used.has('js');
  const kernel: Kernel = used.has('python') ? 'python' : used.has('r') ? 'r' : onlyBash ? 'bash' : 'python';
  const cells: object[] = [];
  let prose: (string | undefined)[] = [head.title && `# ${head.title}`, head.description];
  function endProse(): void {
    if (prose.some(Boolean)) cells.push(markdownCell(prose.filter(Boolean).join('\n\n'), page));
    prose = [];
  }
  if (head.params.length > 0) {
    endProse();
    cells.push(codeCell(paramsSource(page.params, kernel), [], { tags: ['parameters'] }));
  }
  for (const part of parts) {
    if ('node' in part) prose.push(plainMarkdown(part, page));
    else {
      const { block, results } = part;
      prose.push(block.title && `**${block.title}**`, block.description);
      endProse();
      cells.push(
        codeCell(sourceFor(block, kernel), results, block.hidden ? { jupyter: { source_hidden: true } } : {}),
      );
    }
  }
  endProse();
  const notebook = {
    cells: cells.map((cell, index) => ({ id: `cell-${index + 1}`, ...cell })),
    metadata: { kernelspec: kernels[kernel], language_info: { name: kernels[kernel].language } },
    nbformat: 4,
    nbformat_minor: 5,
  };
  return `${JSON.stringify(notebook, null, 1)}\n`;
}
