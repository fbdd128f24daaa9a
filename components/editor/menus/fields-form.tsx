import type { Editor } from '@tiptap/core';
import type { Node } from '@tiptap/pm/model';
import { NodeSelection, TextSelection } from '@tiptap/pm/state';
import { useEditorState } from '@tiptap/react';
import clsx from 'clsx';
import { useEffect } from 'react';
import { Button } from '@/components/ui/button';
import { nodeFields } from '../blocks/fields';
import { SourceField } from '../blocks/source-field';
import { FloatingForm } from './floating-form';

function selectedNode({ editor }: { editor: Editor }): { node: Node; pos: number } | null {
  const { selection } = editor.state;
  return selection instanceof NodeSelection ? { node: selection.node, pos: selection.from } : null;
}

/** Edits the selected node as one types, so that a formula is its own preview. */
export function FieldsForm({ editor }: { editor: Editor }) {
  const selected = useEditorState({
    editor,
    selector: selectedNode,
    equalityFn: (a, b) => a?.node === b?.node && a?.pos === b?.pos,
  });
  const fields = selected && nodeFields[selected.node.type.name];
  const { question } = editor.storage.page;
  useEffect(() => {
    if (!fields) question.set(null);
  }, [fields, question]);
  if (!selected || !fields) return null;

  const { node, pos } = selected;
  const finish = () => {
    const { tr, doc } = editor.state;
    if (fields.some(({ name, needed }) => needed && !node.attrs[name])) tr.deleteSelection();
    else if (node.isInline) tr.setSelection(TextSelection.create(doc, pos + 1));
    editor.view.dispatch(tr);
  };
  return (
    <FloatingForm
      editor={editor}
      from={pos}
      to={pos + 1}
      label={fields[0]?.label ?? ''}
      onDone={finish}
      onCancel={finish}
    >
      {fields.map(({ name, label, code }, index) => (
        <div key={name} className="flex flex-col gap-1">
          <span aria-hidden className="text-muted text-xs">
            {label}
          </span>
          <SourceField
            label={label}
            autoFocus={index === 0}
            spellCheck={!code}
            value={node.attrs[name] ?? ''}
            className={clsx(
              'rounded-md border border-line-strong px-2.5 py-1.5 focus:border-accent',
              code && 'font-mono text-[13px]',
            )}
            onChange={(value) => editor.view.dispatch(editor.state.tr.setNodeAttribute(pos, name, value))}
          />
        </div>
      ))}
      <Button type="submit" size="sm" variant="primary" className="self-end">
        Done
      </Button>
    </FloatingForm>
  );
}
