import { Refusal } from '@/lib/errors';
import { toLf } from '@/lib/live/line-ends';
import { setFrontMatter } from '@/lib/workpage/front-matter';
import { type Cell, type Notebook, readNotebook } from './format';
import { importOutputs, type KeepAsset } from './import-outputs';
import { importProse } from './import-prose';
import { cellTranslator, packagesOf, type Translated } from './translate-cell';
import { blockWriter, codeFence, type Language, languageNamed, warning } from './write-blocks';

export interface ImportSetting {
  workspace: string;
  keep: KeepAsset;
  /** The `vance:` URI of a file at this path from the notebook's folder, if there is one. */
  neighbour(path: string): string | undefined;
}

export interface Imported {
  page: string;
  /** What a person has to look at. Each is also on the page. */
  notes: string[];
}

function languageOf({ metadata: { kernelspec, language_info } }: Notebook): Language {
  const name = kernelspec.language ?? language_info.name ?? kernelspec.name ?? 'python';
  const language = languageNamed(name);
  if (language) return language;
  throw new Refusal(
    'bad_input',
    `This notebook is written in ${JSON.stringify(name)}. Only Python, R, bash and JavaScript can be imported.`,
  );
}

/** A page cannot hold NUL or half a character. */
const cleaned = (text: string): string => toLf(text).replace(/[\0\p{Cs}]/gu, '\uFFFD');

/** A notebook finds its data beside itself, and a block in its workspace. Each file is fetched where it is first named. */
function importsFinder(neighbour: ImportSetting['neighbour']) {
  const seen = new Set<string>();
  return (code: string) => {
    const named = code.matchAll(/["'](?:\.\/)?(\w[\w ./-]{0,200}\.\w+)["']|^(?:import|from) +(\w+)/gm);
    const entries = [...named].flatMap(([, file, module]) => {
      const to = file ?? `${module}.py`;
      const from = !seen.has(to) && !to.includes('..') && neighbour(to);
      seen.add(to);
      return from ? { from, to } : [];
    });
    return entries.length > 0 ? entries : undefined;
  };
}

export function importNotebook(
  source: string,
  { workspace: name, keep, neighbour }: ImportSetting,
): Imported {
  const notebook = readNotebook(source);
  const language = languageOf(notebook);
  const cells = notebook.cells.map((cell) => ({ ...cell, source: cleaned(cell.source) }));
  const code = cells.filter((cell) => cell.cell_type === 'code');
  const translate =
    language === 'python'
      ? cellTranslator(code.map((cell) => cell.source))
      : (text: string): Translated => ({ language, code: text, flagged: [], packages: [] });
  const scripts = new Map<Cell, Translated>(code.map((cell) => [cell, translate(cell.source)]));

  const packages = packagesOf([...scripts.values()]);
  const workspace = { name, ...(packages.length > 0 && { type: 'python', options: { packages } }) };
  const write = blockWriter(workspace, [language]);
  const importsOf = importsFinder(neighbour);
  const notes: string[] = [];

  const blocks = cells.flatMap((cell, index) => {
    const script = scripts.get(cell);
    if (!script) {
      if (cell.cell_type === 'markdown') return importProse(cell, keep) || [];
      return cell.source.trim() ? codeFence(undefined, cell.source) : [];
    }
    const { flagged } = script;
    notes.push(
      ...flagged.map((line) => `Cell ${index + 1}: ${line} has no translation, and is now a comment.`),
    );
    const skipped = cell.metadata.tags.includes('skip-execution');
    const settings = { autoRun: skipped ? false : undefined, import: importsOf(script.code) };
    const block = write({ ...script, settings, outputs: importOutputs(cell.outputs ?? [], keep) });
    if (flagged.length === 0) return block;
    const body = `This works only in Jupyter, and is now a comment:\n\n${codeFence(undefined, flagged.join('\n'))}`;
    return [warning('Not translated', body), block];
  });

  const head = setFrontMatter('', {
    $meta: { kind: 'workpage' },
    title: notebook.metadata.title,
    variables: true,
  });
  return { page: cleaned([head, ...blocks.map((block) => `${block}\n`)].join('\n')), notes };
}
