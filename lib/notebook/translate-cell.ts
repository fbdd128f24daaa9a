import { filledIn, isInstall, type Translating, timed, translateLine } from './line-magics';
import { namesBound, pythonLines } from './python-lines';
import { languageNamed, type Script } from './write-blocks';

export interface Translated extends Pick<Script, 'language' | 'code'> {
  /** The lines that have no translation, and are now comments. */
  flagged: string[];
  packages: string[];
}

const commented = (text: string): string => text.replace(/^/gm, '# ');

function translateLines(code: string, cell: Translating, flagged: string[]): string {
  const lines = pythonLines(code).map(({ text, magic }) => {
    if (!magic) return text;
    const indent = /^[ \t]*/.exec(text)?.[0] ?? '';
    const line = text.replaceAll('\\\n', ' ').trim();
    const python = translateLine(line, cell);
    if (python === undefined) flagged.push(line);
    const written = python ?? `# Not translated: ${line}`;
    // A comment alone is no body for an `if` or a loop.
    return indent + (indent && written.startsWith('#') ? `pass  ${written}` : written);
  });
  return lines.join('\n');
}

/** The Python for a cell that starts with `%%name`, if there is any. */
function cellMagic(name: string, rest: string, body: string, cell: Translating, flagged: string[]) {
  if ((name === 'time' || name === 'capture') && !rest) return translateLines(body, cell, flagged);
  if (name === 'timeit' && /^(-[nr] *\d+ *)*$/.test(rest))
    return timed(translateLines(body, cell, flagged), cell);
  const [, appends, file] = (name === 'writefile' && /^(-a +)?([^\s"'-]\S*)$/.exec(rest)) || [];
  if (!file) return undefined;
  const lines = body.replace(/\n?$/, '\n').split(/(?<=\n)/);
  const text = lines.map((line) => `    ${JSON.stringify(line)}\n`).join('');
  return `with open(${filledIn(file, cell)}, "${appends ? 'a' : 'w'}") as _file:\n  _file.write(\n${text}  )`;
}

/** Gives the translator for the cells of one Python notebook. */
export function cellTranslator(cells: string[]): (code: string) => Translated {
  const names = new Set(cells.flatMap(namesBound));
  // A bash block starts in the workspace, and sees nothing that Python has set.
  const shellIsApart = !cells.some((code) => /%cd|chdir|%env|environ/.test(code));

  function asShell(code: string): string | undefined {
    const lines = code.split('\n').filter((line) => line.trim());
    const isPlain = (line: string) => /^!(?![!\s]*cd\b|!)[^{}$\\]*$/.test(line) && !isInstall(line.slice(1));
    return shellIsApart && lines.length > 0 && lines.every(isPlain) ? code.replace(/^! */gm, '') : undefined;
  }

  return (code) => {
    const cell: Translating = { names, imports: new Set(), packages: [] };
    const found = { flagged: [] as string[], packages: cell.packages };
    const [first, name = '', rest = ''] = /^\s*%%(\w*)[ \t]*(.*)\n?/.exec(code) ?? [];
    const body = code.slice(first?.length);
    const other = name === 'script' ? languageNamed(rest.trim()) : !rest.trim() && languageNamed(name);
    // `%%js` is for the browser that shows the notebook.
    if (other && (other !== 'js' || name === 'script')) return { ...found, language: other, code: body };
    const commands = asShell(code);
    if (commands) return { ...found, language: 'bash', code: commands };

    let python = first
      ? cellMagic(name, rest.trim(), body, cell, found.flagged)
      : translateLines(code, cell, found.flagged);
    if (python === undefined) {
      found.flagged.push(first?.trim() ?? '');
      python = `# Not translated:\n${commented(code)}`;
    }
    const imports = [...cell.imports].map((module) => `import ${module}\n`).join('');
    return { ...found, language: 'python', code: imports + python };
  };
}

const packagesByModule: Record<string, string> = {
  sklearn: 'scikit-learn',
  PIL: 'pillow',
  IPython: 'ipython',
};
const TAKEN_FOR_GRANTED =
  /^(?:import|from) +(numpy|pandas|matplotlib|scipy|seaborn|requests|tqdm|sklearn|PIL|IPython)\b/gm;

/** A workspace with packages holds only those, so it also needs the ones that notebooks use without installing. */
export function packagesOf(cells: Translated[]): string[] {
  const installed = cells.flatMap((cell) => cell.packages);
  if (installed.length === 0) return [];
  const named = new Set(installed.map((spec) => /^[\w.-]+/.exec(spec)?.[0].toLowerCase()));
  const imported = cells
    .flatMap(({ code }) => [...code.matchAll(TAKEN_FOR_GRANTED)])
    .map(([, module = '']) => packagesByModule[module] ?? module);
  return [...new Set([...installed, ...imported.filter((name) => !named.has(name))])];
}
