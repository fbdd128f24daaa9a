import { headOf } from '@/lib/workpage/front-matter';
import { Markdown } from '../markdown';
import type { RendererProps } from '../shown-file';
import { TextStart } from '../text-start';

export default function MarkdownOutput({ file }: RendererProps) {
  return <TextStart file={file}>{(text) => <Markdown text={text.slice(headOf(text).length)} />}</TextStart>;
}
