import { Selection } from '@tiptap/pm/state';
import type { ComponentProps } from 'react';
import { useLive } from '@/components/live/live-provider';
import type { ViewProps } from './react-view';
import { SourceField } from './source-field';

interface HeadFieldProps extends Omit<ComponentProps<typeof SourceField>, 'value' | 'onChange'> {
  view: ViewProps;
  /** The attribute that it edits. */
  name: string;
}

/** The line at the head of a callout or toggle. Enter goes on into the body. */
export function HeadField({
  view: { editor, node, getPos, updateAttributes },
  name,
  ...rest
}: HeadFieldProps) {
  const { readOnly } = useLive();
  return (
    <div contentEditable={false}>
      <SourceField
        {...rest}
        placeholder={readOnly ? undefined : rest.label}
        readOnly={readOnly}
        value={node.attrs[name]}
        onChange={(value) => updateAttributes({ [name]: value.replaceAll('\n', ' ') })}
        onKeyDown={(event) => {
          const pos = getPos();
          if (event.key !== 'Enter' || event.nativeEvent.isComposing || pos === undefined) return;
          event.preventDefault();
          const { tr, doc } = editor.state;
          rest.onKeyDown?.(event);
          editor.view.dispatch(tr.setSelection(Selection.near(doc.resolve(pos + 1))));
          editor.view.focus();
        }}
      />
    </div>
  );
}
