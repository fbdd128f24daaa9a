import type { Editor } from '@tiptap/core';
import { NodeViewContent } from '@tiptap/react';
import { Copy, Play } from 'lucide-react';
import { focusCode } from '@/components/code/focus';
import { languageNames, languageOf } from '@/components/code/languages';
import { useLive } from '@/components/live/live-provider';
import { Button } from '@/components/ui/button';
import { IconButton } from '@/components/ui/icon-button';
import { toast, toastError } from '@/components/ui/toast';
import type { ComposeFence } from '@/lib/live/layout';
import { codeColors } from './code-colors';
import { newCompose } from './compose-text';
import { schemaNode } from './from-schema';
import { reactView, type ViewProps } from './react-view';

const fences: Record<string, ComposeFence> = {
  bash: 'vance-compose-bash',
  python: 'vance-compose-python',
  javascript: 'vance-compose-js',
  r: 'vance-compose-r',
};

/** Compose blocks stand at the top level, so code in a list or quote stays and gets its block below that. */
function makeRunnable(editor: Editor, pos: number, fence: ComposeFence): void {
  const $pos = editor.state.doc.resolve(pos);
  const code = $pos.nodeAfter;
  if (!code) return;
  const block = newCompose(editor, pos, fence, code.textContent);
  const { tr } = editor.state;
  editor.view.dispatch(
    $pos.depth > 0 ? tr.insert($pos.after(1), block) : tr.replaceWith(pos, pos + code.nodeSize, block),
  );
  focusCode(block.attrs.id, 'end');
}

async function copy(text: string): Promise<void> {
  await navigator.clipboard.writeText(text);
  toast('Copied the code.');
}

function CodeView({ editor, node, getPos, updateAttributes }: ViewProps) {
  const { readOnly } = useLive();
  const language: string = node.attrs.language ?? '';
  const fence = fences[languageOf(language)];
  return (
    <div className="group/code relative rounded-lg bg-panel">
      <div
        contentEditable={false}
        className="absolute top-1.5 right-1.5 flex select-none items-center gap-1 rounded-md bg-panel opacity-0 focus-within:opacity-100 group-hover/code:opacity-100 pointer-coarse:static pointer-coarse:justify-end pointer-coarse:opacity-100"
      >
        {fence && !readOnly && (
          <Button
            size="sm"
            variant="ghost"
            icon={Play}
            onClick={() => makeRunnable(editor, getPos() ?? 0, fence)}
          >
            Make runnable
          </Button>
        )}
        <select
          aria-label="Language"
          disabled={readOnly}
          value={language}
          className="field-sizing-content h-7 rounded-md bg-panel px-1 text-[13px] text-muted"
          onChange={(event) => updateAttributes({ language: event.target.value || null })}
        >
          {[...new Set(['', ...languageNames, language])].map((name) => (
            <option key={name} value={name}>
              {name || 'plain text'}
            </option>
          ))}
        </select>
        <IconButton
          icon={Copy}
          size="sm"
          label="Copy code"
          onClick={() => copy(node.textContent).catch(toastError)}
        />
      </div>
      <pre spellCheck={false} className="px-4 py-3 font-mono text-[13px] leading-5">
        <NodeViewContent<'code'> as="code" />
      </pre>
    </div>
  );
}

export const CodeBlock = schemaNode('codeBlock')
  .extend({
    addNodeView: () => reactView(CodeView),
    addProseMirrorPlugins() {
      return [...(this.parent?.() ?? []), codeColors()];
    },
  })
  .configure({ enableTabIndentation: true, tabSize: 2 });
