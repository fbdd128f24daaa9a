import { basename, join, relative } from 'node:path';
import { Readable } from 'node:stream';
import { describe } from '@/lib/documents/describe';
import { labelOf } from '@/lib/documents/names';
import { Refusal } from '@/lib/errors';
import { limits } from '@/lib/limits';
import { parseWorkspaceUri } from '@/lib/manifest/uri';
import { parseParams } from '@/lib/params/schema';
import { withDefaults } from '@/lib/params/values';
import { listFences, type PageFence } from '@/lib/workpage/fences';
import { type ExportFormat, exportFile } from '@/server/convert/export-file';
import type { Shown } from '@/server/convert/exported';
import { createGatherer, fixedOutputsOf, type PageFiles } from '@/server/convert/gather';
import { placeOf } from '@/server/runner/workspaces/record';
import { openFile } from '@/server/sandbox/files';
import { readSettings } from '@/server/settings';
import type { TableFile } from '@/server/tables/tables';
import { createTables } from '@/server/tables/tables';
import { openDocument, type RunDocument, readText } from './run-document';
import { folderHost, replaceFile, requireOther } from './run-files';

async function inMemory(name: string, content: Readable): Promise<TableFile & { bytes: Buffer }> {
  const chunks: Buffer[] = [];
  let size = 0;
  for await (const chunk of content) {
    size += chunk.length;
    if (size > limits.tableBytes) throw new Refusal('too_large', 'It is too large.');
    chunks.push(chunk);
  }
  const bytes = Buffer.concat(chunks);
  return { key: name, name, size, bytes, open: async () => Readable.from([bytes]) };
}

/** Documents are the files under the root, and outputs those that `damogran run` left in its workspaces. */
function filesOf({ file, root, baseDir, scope }: RunDocument): PageFiles {
  return {
    path: relative(root, file),
    baseDir,
    async document(ref) {
      const found = await inMemory(ref.path, await folderHost(root).readDocument(ref));
      const text = /\.(ya?ml|json)$/i.test(ref.path) ? found.bytes.toString() : null;
      return { ...found, kind: describe(ref.path, text).kind };
    },
    async output({ uri }) {
      const { workspace, path } = parseWorkspaceUri(uri);
      const { folder } = placeOf(join(readSettings().dataDir, 'local-workspaces'), scope, workspace);
      return inMemory(uri, (await openFile(folder, path)).createReadStream());
    },
  };
}

/** A picture that a block's code names is none of the page's, and must not be reported as missing. */
function proseOf(page: string, fences: PageFence[]): string {
  const starts = [0, ...fences.map(({ end }) => end)];
  return starts.map((from, index) => page.slice(from, fences[index]?.start)).join('');
}

/** `damogran export`. Gives the exit code. */
export async function exportCommand(
  name: string,
  options: ExportFormat & { output: string; root?: string },
): Promise<number> {
  const document = await openDocument(name, options.root);
  if (!document.isPage)
    throw new Refusal('bad_input', `${name} is not a page. A page's name ends in .workpage.md.`);
  await requireOther(name, options.output);
  const text = await readText(name);
  const tables = createTables();
  try {
    const gather = createGatherer(filesOf(document), tables);
    const results: Shown[][] = [];
    const fences = listFences(text);
    for (const { source, managed } of fences)
      results.push(
        await gather.outputs(
          fixedOutputsOf(source) ?? (managed && 'output' in managed ? managed.output : []),
        ),
      );
    const declared = parseParams(document.frontMatter.params);
    const page = {
      label: labelOf({ ...describe('a.workpage.md', text), path: basename(name) }),
      text,
      // A file does not say which values its outputs were made with. Only a notebook needs some, to run.
      params: options.format === 'ipynb' && 'params' in declared ? withDefaults(declared.params) : {},
      results,
      files: await gather.embedded(proseOf(text, fences)),
    };
    await replaceFile(options.output, Readable.from([exportFile(page, options)]));
    for (const shown of [...results.flat(), ...page.files.values()])
      if (shown.type === 'note') console.error(shown.text);
  } finally {
    tables.close();
  }
  console.log(`Wrote ${options.output}.`);
  return 0;
}
