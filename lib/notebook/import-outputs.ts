import { RESULTS_FOLDER } from '@/lib/runs/in-order';
import type { OutputRef } from '@/lib/runs/types';
import type { CellOutput, Form } from './format';
import { ERROR_KIND, textUri } from './stored-text';
import { asSeen } from './terminal';

/** Stores a file among the page's assets, and gives its `vance:` URI. */
export type KeepAsset = (content: string, encoding: 'base64' | 'utf8', ending: string) => string;

const LONGEST_INLINE = 4000;

/** Best first. A picture goes before HTML, which often needs scripts from the internet to show anything. */
const shownForms: [mime: string, ending: string, kind: string, encoding?: 'base64'][] = [
  ['image/png', 'png', 'image', 'base64'],
  ['image/jpeg', 'jpg', 'image', 'base64'],
  ['image/gif', 'gif', 'image', 'base64'],
  ['image/webp', 'webp', 'image', 'base64'],
  ['image/svg+xml', 'svg', 'svg'],
  ['text/html', 'html', 'html'],
  ['text/markdown', 'md', 'markdown'],
  ['text/latex', 'md', 'markdown'],
  ['application/pdf', 'pdf', 'pdf', 'base64'],
  ['application/json', 'json', 'text'],
];

export function keepBestForm(forms: Form[], keep: KeepAsset): OutputRef | undefined {
  for (const [mime, ending, kind, encoding = 'utf8'] of shownForms) {
    const content = forms.find((form) => form.mime === mime)?.content;
    // SVG is text in an output, and base64 in an attachment.
    const isEncoded = kind === 'svg' && !content?.includes('<');
    if (content)
      return {
        path: `${RESULTS_FOLDER}/result.${ending}`,
        uri: keep(content, isEncoded ? 'base64' : encoding, ending),
        kind,
      };
  }
}

function keepText(path: string, printed: string, keep: KeepAsset): OutputRef {
  const text = asSeen(printed);
  return text.length <= LONGEST_INLINE
    ? { path, uri: textUri(text), kind: 'text' }
    : { path: `${path}.txt`, uri: keep(text, 'utf8', 'txt'), kind: 'text' };
}

function refsOf(output: CellOutput, keep: KeepAsset): OutputRef | [] {
  if (output.output_type === 'stream')
    return keepText(output.name === 'stderr' ? 'stderr' : 'stdout', output.text, keep);
  if (output.output_type === 'error') {
    const title = asSeen(`${output.ename}: ${output.evalue}`).split('\n')[0]?.slice(0, 300) ?? '';
    const traceback = output.traceback.join('\n') || `${output.ename}: ${output.evalue}`;
    return { ...keepText('traceback', traceback, keep), kind: ERROR_KIND, title };
  }
  const plain = output.data.find(({ mime }) => mime === 'text/plain') ?? output.data[0];
  return keepBestForm(output.data, keep) ?? (plain ? keepText('result', plain.content, keep) : []);
}

/** A cell's stored outputs as `$output:` lists them. */
export function importOutputs(outputs: CellOutput[], keep: KeepAsset): OutputRef[] {
  // A kernel sends printed text in as many pieces as it likes.
  const joined: CellOutput[] = [];
  for (const output of outputs) {
    const last = joined.at(-1);
    if (output.output_type === 'stream' && last?.output_type === 'stream' && last.name === output.name)
      last.text += output.text;
    else joined.push({ ...output });
  }
  return joined.flatMap((output) => refsOf(output, keep));
}
