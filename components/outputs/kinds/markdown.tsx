import { useMemo } from 'react';
import { PAGE_ENDING } from '@/lib/documents/paths';
import { headOf } from '@/lib/workpage/front-matter';
import { Markdown } from '../markdown';
import type { RendererProps } from '../shown-file';
import { TextStart } from '../text-start';

export default function MarkdownOutput({ file }: RendererProps) {
  // A new function would have the text parsed at every render.
  const picture = useMemo(() => file.picture, [file.url]);
  return (
    <TextStart file={file}>
      {(text) => (
        <Markdown
          text={text.slice(headOf(text).length)}
          picture={picture}
          isPage={file.name.endsWith(PAGE_ENDING)}
        />
      )}
    </TextStart>
  );
}
