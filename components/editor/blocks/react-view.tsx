import type { NodeViewRenderer } from '@tiptap/core';
import { NodeViewWrapper, type ReactNodeViewProps, ReactNodeViewRenderer } from '@tiptap/react';
import type { ComponentType } from 'react';

export type ViewProps = ReactNodeViewProps;

const controls = 'input, textarea, select, button, a, [data-controls]';

/** Draws a node with React. What happens in its controls, and in anything marked `data-controls`, is not the page's. */
export function reactView(View: ComponentType<ViewProps>): NodeViewRenderer {
  const Wrapped = (props: ViewProps) => (
    <NodeViewWrapper as={props.node.isInline ? 'span' : 'div'} style={{ whiteSpace: 'normal' }}>
      <View {...props} />
    </NodeViewWrapper>
  );
  return ReactNodeViewRenderer(Wrapped, {
    stopEvent: ({ event }) => event.target instanceof Element && event.target.closest(controls) !== null,
  });
}
