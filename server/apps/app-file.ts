import { type Document, isMap, parseDocument } from 'yaml';
import { z } from 'zod';
import { Refusal } from '@/lib/errors';
import { readMapping } from '@/lib/manifest/read-mapping';

const EMPTY_APP_FILE = '$meta:\n  kind: application\n  app: workbook\n';

export interface AppFields {
  title?: string;
  description?: string;
  /** From the app's folder. */
  landingPage?: string;
}

const text = z.string().optional().catch(undefined);
const appFile = z.object({
  title: text,
  description: text,
  workbook: z.object({ landingPage: text }).optional().catch(undefined),
});

function problemIn({ errors, contents }: Document): string | undefined {
  if (errors[0]) return errors[0].message.split(':\n')[0];
  return contents && !isMap(contents) ? 'It is not a list of keys and values' : undefined;
}

/** An app with a broken `_app.yaml` still opens, or nobody could get in to mend it. */
export function readAppFile(yaml: string): AppFields & { problem?: string } {
  const mapping = readMapping(yaml, 'failsafe');
  if (!mapping) return { problem: problemIn(parseDocument(yaml)) ?? 'It cannot be read' };
  const { title, description, workbook } = appFile.parse(mapping);
  return { title, description, landingPage: workbook?.landingPage };
}

/** Keeps comments and all other keys. */
export function withAppFields(yaml: string, { landingPage, ...fields }: AppFields): string {
  const document = parseDocument(yaml.trim() ? yaml : EMPTY_APP_FILE);
  const problem = problemIn(document);
  if (problem) throw new Refusal('bad_input', `Mend _app.yaml first: ${problem}.`);
  for (const [key, value] of Object.entries(fields)) if (value !== undefined) document.set(key, value);
  if (landingPage !== undefined) {
    if (!isMap(document.get('workbook'))) document.delete('workbook');
    document.setIn(['workbook', 'landingPage'], landingPage);
  }
  return document.toString({ lineWidth: 0 });
}
