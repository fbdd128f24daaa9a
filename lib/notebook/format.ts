import { z } from 'zod';
import { messageOf, Refusal } from '@/lib/errors';
import { checkShape, parseJson } from '@/lib/kinds/structured';
import { limits } from '@/lib/limits';

/** Jupyter stores text whole, or as a list of lines. */
const text = z
  .union([z.string(), z.array(z.string())], 'It must be text, or a list of lines.')
  .transform((given) => (typeof given === 'string' ? given : given.join('')));

/** One thing in several forms, by MIME type. Pictures are base64, and JSON stands as itself. */
const bundle = z.record(z.string(), z.unknown()).transform((forms) =>
  Object.entries(forms).map(([mime, form]) => ({
    mime,
    content: (mime.endsWith('json') ? undefined : text.safeParse(form).data) ?? JSON.stringify(form, null, 2),
  })),
);

const output = z.discriminatedUnion('output_type', [
  z.object({ output_type: z.literal('stream'), name: z.string().default('stdout'), text }),
  z.object({ output_type: z.enum(['execute_result', 'display_data']), data: bundle }),
  z.object({
    output_type: z.literal('error'),
    ename: z.string().catch('Error'),
    evalue: z.string().catch(''),
    traceback: z.array(z.string()).catch([]),
  }),
]);

const cell = z.object({
  cell_type: z.enum(['code', 'markdown', 'raw']),
  source: text,
  metadata: z.object({ tags: z.array(z.string()) }).catch({ tags: [] }),
  outputs: z.array(output).nullish(),
  attachments: z.record(z.string(), bundle).nullish(),
});

const word = z.string().trim().optional().catch(undefined);

const notebook = z.object({
  cells: z.array(cell, 'It must be a list of cells.'),
  metadata: z
    .object({
      title: word,
      kernelspec: z.object({ language: word, name: word }).catch({}),
      language_info: z.object({ name: word }).catch({}),
    })
    .catch({ kernelspec: {}, language_info: {} }),
});

export type Notebook = z.output<typeof notebook>;
export type Cell = z.output<typeof cell>;
export type CellOutput = z.output<typeof output>;
export type Form = z.output<typeof bundle>[number];

function readJson(source: string): unknown {
  const refuse = (reason: string) => new Refusal('bad_input', `This is not a notebook. ${reason}`);
  if (!source.trim()) throw refuse('The file is empty.');
  try {
    return parseJson(source);
  } catch (error) {
    if (/^\s*</.test(source)) throw refuse('It is a web page. Download the raw file.');
    if (/^<{7} /m.test(source)) throw refuse('It holds the marks of a merge conflict. Resolve that first.');
    throw refuse(`It is not valid JSON: ${messageOf(error).replace(/\s+/g, ' ')}.`);
  }
}

/** Reads version 4 of the format, which Jupyter has written since 2015. */
export function readNotebook(source: string): Notebook {
  const json = readJson(source);
  const { nbformat = 4, cells } = Object(json);
  if (Number(nbformat) !== 4) {
    throw new Refusal(
      'bad_input',
      `This notebook has format ${JSON.stringify(nbformat)}, and only 4 can be read. Open it in Jupyter and save it.`,
    );
  }
  if (Array.isArray(cells) && cells.length > limits.notebookCells)
    throw new Refusal('too_large', `A notebook may have at most ${limits.notebookCells} cells.`);
  return checkShape('notebook', notebook, json);
}
