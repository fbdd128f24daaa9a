import { createHash } from 'node:crypto';
import { Readable } from 'node:stream';
import { limits } from '@/lib/limits';
import { formatWorkspaceUri } from '@/lib/manifest/uri';
import { RESULTS_FOLDER } from '@/lib/runs/in-order';
import type { RunOutput } from '@/lib/runs/types';
import { removeFile } from '@/server/sandbox/files';
import { FRAME_MIME } from '@/server/sandbox/frame';
import type { RichResult } from '@/server/sandbox/types';
import type { Context } from './context';
import { maskFrame, recordsJson } from './frames';
import type { Mask } from './mask';
import { maskedCopy } from './outputs';
import type { Printer } from './printer';
import { transfer } from './streams';

/** Up to this size a frame becomes JSON, which any program reads. A larger one would take too long. */
const JSON_FRAME_BYTES = 128 * 1024;

interface Form {
  /** The file's name, with `#` for its number. */
  name: string;
  kind: string;
  mime?: string;
}

const forms = new Map<string, Form>([
  ['image/png', { name: 'figure-#.png', kind: 'image' }],
  ['image/jpeg', { name: 'figure-#.jpg', kind: 'image' }],
  ['image/svg+xml', { name: 'figure-#.svg', kind: 'svg' }],
  ['text/html', { name: 'result-#.html', kind: 'html' }],
  ['text/markdown', { name: 'result-#.md', kind: 'markdown' }],
  // Libraries put their formulas between dollar signs, which is Markdown with maths.
  ['text/latex', { name: 'formula-#.md', kind: 'markdown', mime: 'text/markdown' }],
  ['application/json', { name: 'result-#.json', kind: 'text' }],
]);

type Content = Form & { content: AsyncIterable<Uint8Array> };

async function frameContent(content: Readable, mask: Mask): Promise<Content> {
  const start: Buffer[] = [];
  let size = 0;
  const columnar = { name: 'table-#.frame', kind: 'records' };
  for await (const chunk of content.iterator({ destroyOnReturn: false })) {
    start.push(chunk);
    size += chunk.length;
    if (size <= JSON_FRAME_BYTES || !mask.isEmpty) continue;
    async function* whole(): AsyncGenerator<Uint8Array> {
      yield* start;
      yield* content;
    }
    return { ...columnar, content: whole() };
  }
  const frame = maskFrame(Buffer.concat(start), mask);
  if (size > JSON_FRAME_BYTES) return { ...columnar, content: Readable.from(frame) };
  const json = Readable.from(Buffer.from(recordsJson(frame)));
  return { name: 'table-#.json', kind: 'records', mime: 'application/json', content: json };
}

function contentOf({ mime, content }: RichResult, mask: Mask): Promise<Content> | Content {
  if (mime === FRAME_MIME) return frameContent(content, mask);
  const form = forms.get(mime) ?? { name: 'result-#.txt', kind: 'text', mime: 'text/plain' };
  return { ...form, content: maskedCopy(content, form.mime ?? mime, mask) };
}

/** Makes an output of each thing that a task displays. A block's next results replace these in the workspace. */
export function createRichResults(context: Context, taskIndex: number, printer: Printer) {
  const { backend, mask, request } = context;
  const kept: { output: RunOutput; mark: number }[] = [];
  let count = 0;
  let folder = '';

  async function startFolder(): Promise<void> {
    const owner = JSON.stringify([request.resultsKey ?? request.manifest.tasks, taskIndex]);
    folder = `${RESULTS_FOLDER}/${createHash('sha256').update(owner).digest('hex').slice(0, 10)}`;
    await Promise.all([
      backend.local && removeFile(backend.local.folder, folder),
      // The workspace may be a git clone.
      backend.write(`${RESULTS_FOLDER}/.gitignore`, Readable.from(Buffer.from('*\n'))),
    ]);
  }

  return {
    async add(result: RichResult): Promise<void> {
      if (++count > limits.richResults) {
        if (count === limits.richResults + 1)
          printer.print(`[Only the first ${limits.richResults} results are shown]\n`);
        return;
      }
      const mark = printer.mark();
      if (!folder) await startFolder();
      const { name, kind, mime = result.mime, content } = await contentOf(result, mask);
      const path = `${folder}/${name.replace('#', String(count))}`;
      await backend.write(path, content);
      const { keepOutput } = request.host;
      // Not broken off by Stop: that would cost the page its variables.
      const blob = keepOutput && (await transfer(await backend.read(path), undefined, keepOutput));
      const uri = formatWorkspaceUri(request.manifest.workspace.name, path);
      const output = { path, uri, kind, mime, ...(blob && { blob }) };
      kept.push({ output, mark });
      request.observer.displayed?.(output);
    },

    /** Once the log is complete. */
    outputs(): RunOutput[] {
      const lines = printer.linesAfter(kept.map(({ mark }) => mark));
      return kept.map(({ output }, index) => ({ ...output, linesAfter: lines[index] }));
    },
  };
}
