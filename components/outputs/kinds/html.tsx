import { limits } from '@/lib/limits';
import { Await } from '../await';
import { fetchWhole } from '../fetch-file';
import { SandboxedFrame } from '../sandboxed-frame';
import type { RendererProps } from '../shown-file';
import { useLoaded } from '../use-loaded';

export default function HtmlOutput({ file, before = '' }: RendererProps & { before?: string }) {
  const loaded = useLoaded(file.url, async (signal) =>
    (await fetchWhole(file, limits.shownFileBytes, signal)).text(),
  );
  return <Await loaded={loaded}>{(html) => <SandboxedFrame title={file.name} html={before + html} />}</Await>;
}
