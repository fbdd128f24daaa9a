import type { Editor } from '@tiptap/core';
import { FileSearch, Unlink } from 'lucide-react';
import { useState } from 'react';
import { Button } from '@/components/ui/button';
import { Field, Input } from '@/components/ui/input';
import { FloatingForm } from '../menus/floating-form';
import { linkSelection, linkToDocument } from './link';
import { completeAddress, linkTarget } from './link-target';

export function LinkForm({ editor }: { editor: Editor }) {
  const { live, question } = editor.storage.page;
  const [typed, setTyped] = useState<string>(editor.getAttributes('link').href ?? '');
  const href = completeAddress(typed);
  const leadsNowhere = href !== '' && linkTarget(href, live().document) === null;
  const { from, to } = editor.state.selection;

  function unlink(): void {
    question.set(null);
    editor.commands.unsetMark('link', { extendEmptyMarkRange: true });
    editor.view.focus();
  }

  return (
    <FloatingForm
      editor={editor}
      from={from}
      to={to}
      label="Link"
      onDone={() => (href ? linkSelection(editor, href, typed) : unlink())}
    >
      <Field
        label="Address"
        error={leadsNowhere ? 'Give a web or email address, or choose a document.' : null}
      >
        <Input
          autoFocus
          value={typed}
          placeholder="https://example.com"
          onChange={(event) => setTyped(event.target.value)}
        />
      </Field>
      <div className="flex gap-1">
        <Button size="sm" variant="ghost" icon={FileSearch} onClick={() => linkToDocument(editor)}>
          Choose a document
        </Button>
        {editor.isActive('link') && (
          <Button size="sm" variant="ghost" icon={Unlink} onClick={unlink}>
            Remove
          </Button>
        )}
        <Button type="submit" size="sm" variant="primary" className="ml-auto" disabled={leadsNowhere}>
          Apply
        </Button>
      </div>
    </FloatingForm>
  );
}
