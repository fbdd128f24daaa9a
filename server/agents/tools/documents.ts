import { z } from 'zod';
import { describe } from '@/lib/documents/describe';
import { isWithin } from '@/lib/documents/paths';
import { Refusal } from '@/lib/errors';
import { limits } from '@/lib/limits';
import { lineEndOf, toLf, withLineEnd } from '@/lib/live/line-ends';
import { listDocuments, openDocument, readDocument } from '@/server/documents/read';
import { putDocument, stale } from '@/server/documents/write';
import { type Tools, toolMaker } from '@/server/runner/tool';
import { changeText, stored, versionOf } from './change';
import { documentFields, documentFor, pathField, placeFor, projectField, type ToolContext } from './context';

const tool = toolMaker<ToolContext>();

export const partFields = {
  offset: z.int().min(0).default(0).describe('The character to start at.'),
  length: z.int().min(1).max(limits.toolReadCharacters).default(20_000).describe('How many characters.'),
};

/** A part of a text, under a line that says which. */
export function partOf(
  text: string,
  { offset, length }: { offset: number; length: number },
  about: string,
): string {
  const end = Math.min(text.length, offset + length);
  const whole = offset === 0 && end === text.length;
  const extent = whole ? 'complete' : `only characters ${offset} to ${end} of ${text.length}`;
  return `[${about}; ${extent}]\n${text.slice(offset, end)}`;
}

function replaceOnce(text: string, oldText: string, newText: string): string {
  const [from = '', to = ''] = [oldText, newText].map((part) => withLineEnd(toLf(part), lineEndOf(text)));
  const at = text.indexOf(from);
  if (at < 0) throw new Refusal('conflict', 'The document does not hold "oldText". Read it again.');
  if (text.includes(from, at + 1))
    throw new Refusal('conflict', '"oldText" occurs more than once. Include more of the text around it.');
  return text.slice(0, at) + to + text.slice(at + from.length);
}

export const documentTools: Tools<ToolContext> = {
  doc_list: tool(
    'Lists the documents in a folder and below it.',
    z.object({ projectId: projectField, folder: z.string().optional() }),
    async ({ projectId, folder }, context) => {
      const place = await placeFor(
        context,
        { projectId, path: folder ?? context.home?.folder ?? '' },
        'read',
      );
      const all = await listDocuments(context.deps, context.actor, place.projectId);
      return all
        .filter(({ path }) => isWithin(path, place.path))
        .map(({ path, kind, title, size }) => ({ path, kind, size, ...(title && { title }) }));
    },
  ),

  doc_read: tool(
    'Reads a text document. The first line is not part of it, and gives its version.',
    z.object({ ...documentFields, ...partFields }),
    async (input, context) => {
      const { id } = await documentFor(context, input, 'read');
      const { path, text } = await readDocument(context.deps, context.actor, { id });
      if (text === null)
        throw new Refusal('bad_input', `"${path}" is not text, or too large. Import it in a run.`);
      return partOf(text, input, `${path}; version ${versionOf(text)}`);
    },
  ),

  doc_write: tool(
    'Creates a text document, or replaces all of one. A page is named *.workpage.md.',
    z.object({
      projectId: projectField,
      path: pathField,
      content: z.string(),
      version: z.string().optional().describe('To replace a document: its version from doc_read.'),
    }),
    async ({ content, version, ...input }, context) => {
      const { deps, actor } = context;
      const place = await placeFor(context, input, 'write');
      await deps.policy.require(actor, 'write', place);
      if (!(await deps.store.find(place))) {
        context.signal.throwIfAborted();
        await putDocument(deps, actor, place, content, 'none');
        return stored({ ...place, ...describe(place.path, content) }, content);
      }
      if (!version)
        throw new Refusal(
          'conflict',
          `"${place.path}" exists. Use doc_edit, or give its "version" from doc_read.`,
        );
      return changeText(context, await openDocument(deps, actor, place), (text) => {
        if (versionOf(text) !== version) throw stale();
        return content;
      });
    },
  ),

  doc_edit: tool(
    'Replaces one passage of a text document, and leaves the rest as it is.',
    z.object({
      ...documentFields,
      oldText: z.string().min(1).describe('Exactly as the document has it. It must occur once.'),
      newText: z.string(),
    }),
    async ({ oldText, newText, ...input }, context) =>
      changeText(context, await documentFor(context, input, 'write'), (text) =>
        replaceOnce(text, oldText, newText),
      ),
  ),
};
