import { stringify } from 'yaml';
import { joinManaged } from '@/lib/manifest/managed';
import { joinBlock } from '@/lib/manifest/script-block';
import { scriptKinds } from '@/lib/manifest/script-kinds';
import type { OutputRef } from '@/lib/runs/types';
import { writeFence } from '@/lib/workpage/fence';
import { printTree } from '@/lib/workpage/syntax';

export type Language = 'python' | 'bash' | 'r' | 'js';

const languages: [Language, RegExp][] = [
  ['python', /^(i?python[\d.]*|py)$/i],
  ['bash', /^(bash|sh|shell)$/i],
  ['r', /^i?r$/i],
  ['js', /^(js|javascript|node(js)?)$/i],
];

/** The language that a kernel, a cell magic or a code fence goes by this name. */
export function languageNamed(name: string): Language | undefined {
  return languages.find(([, names]) => names.test(name))?.[0];
}

export interface Script {
  language: Language;
  code: string;
  outputs?: OutputRef[];
  /** More of its manifest. */
  settings?: Record<string, unknown>;
}

/** In a notebook or a terminal each step goes on where the last one ended. Python has `variables` for that. */
const carriedOver: Partial<Record<Language, object>> = {
  bash: { header: 'test ! -d "$LAST_FOLDER" || cd "$LAST_FOLDER"', footer: 'LAST_FOLDER=$PWD' },
  r: {
    header: [
      '.image <- file.path(getwd(), ".variables.RData")',
      'if (isTRUE(state$saved)) load(.image)',
      'for (.name in rev(state$attached)) suppressMessages(library(.name, character.only = TRUE))',
    ].join('\n'),
    footer: [
      'save(list = setdiff(ls(), c("state", "params")), file = .image, compress = FALSE)',
      'state$saved <- TRUE',
      'state$attached <- .packages()',
    ].join('\n'),
  },
};

/** Writes a page's scripts, in order, as blocks of one workspace. `lasting` languages keep their variables. */
export function blockWriter(workspace: object, lasting: Language[]): (script: Script) => string {
  const waiting = new Set(lasting);
  return ({ language, code, outputs = [], settings }) => {
    const fence = `vance-compose-${language}` as const;
    const type = scriptKinds[fence].task;
    const carried = waiting.delete(language) && carriedOver[language];
    const state = carried ? [{ type, init: true, ...carried }] : undefined;
    const fields = stringify({ workspace, ...settings, state, tasks: [{ type }] }, { lineWidth: 0 });
    const manifest = joinBlock({ fence, settings: fields.trimEnd(), script: code });
    return writeFence(fence, joinManaged(manifest, outputs.length > 0 ? { output: outputs } : null));
  };
}

export function codeFence(lang: string | undefined, value: string): string {
  return printTree([{ type: 'code', lang, value }]);
}

export function warning(title: string, body: string): string {
  return codeFence('vance-callout', stringify({ severity: 'warn', title, body }, { lineWidth: 0 }).trimEnd());
}
