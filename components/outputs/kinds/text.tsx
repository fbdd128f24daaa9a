import clsx from 'clsx';
import { LongText } from '../long-text';
import type { RendererProps } from '../shown-file';
import { TextStart } from '../text-start';

export default function TextOutput({ file, roomy }: RendererProps) {
  return (
    <TextStart file={file}>
      {(text) => (
        <pre
          // biome-ignore lint/a11y/noNoninteractiveTabindex: the keyboard must be able to scroll it
          tabIndex={0}
          className={clsx(
            'wrap-anywhere overflow-y-auto whitespace-pre-wrap rounded-md bg-panel px-3 py-2 font-mono text-[13px]/5',
            !roomy && 'max-h-96',
          )}
        >
          <LongText text={text} />
        </pre>
      )}
    </TextStart>
  );
}
