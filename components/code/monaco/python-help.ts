import { api } from '@/components/api/client';
import { monaco } from './setup';

interface Block {
  documentId: string;
  blockId: string;
}

/** Somebody who types on after a dot needs no list, and Python stays free for their run. */
const TYPING_PAUSE_MS = 120;

const blocks = new WeakMap<monaco.editor.ITextModel, Block>();
const { CompletionItemKind: Kind } = monaco.languages;
const kinds = {
  module: Kind.Module,
  class: Kind.Class,
  function: Kind.Function,
  variable: Kind.Variable,
  keyword: Kind.Keyword,
};

function questionAt(model: monaco.editor.ITextModel, position: monaco.Position) {
  const block = blocks.get(model);
  return block && { ...block, code: model.getValue(), offset: model.getOffsetAt(position) };
}

/** Documentation is anybody's text, so it is never read as Markdown. */
function fenced(text: string, language: string): monaco.IMarkdownString {
  const fence = '`'.repeat(
    (text.match(/`+/g) ?? []).reduce((most, run) => Math.max(most, run.length + 1), 3),
  );
  return { value: `${fence}${language}\n${text}\n${fence}` };
}

monaco.languages.registerCompletionItemProvider('python', {
  async provideCompletionItems(model, position) {
    const question = questionAt(model, position);
    const { startColumn, endColumn } = model.getWordUntilPosition(position);
    const range = new monaco.Range(position.lineNumber, startColumn, position.lineNumber, endColumn);
    const found = question ? await api.variables.complete.mutate(question).catch(() => []) : [];
    return {
      suggestions: found.map(({ label, kind }) => ({ label, insertText: label, kind: kinds[kind], range })),
    };
  },
});

monaco.languages.registerHoverProvider('python', {
  async provideHover(model, position) {
    const question = model.getWordAtPosition(position) && questionAt(model, position);
    const help = question && (await api.variables.help.mutate(question).catch(() => null));
    if (!help) return null;
    const { signature, documentation } = help;
    return {
      contents: [fenced(signature, 'python'), ...(documentation ? [fenced(documentation, 'plaintext')] : [])],
    };
  },
});

/** Completes from the block's Python: on Tab after a name, and in a pause after a dot. */
export function offerHelp(editor: monaco.editor.ICodeEditor, block: Block): void {
  const model = editor.getModel();
  if (!model) return;
  blocks.set(model, block);
  const suggest = (): void => editor.trigger('keyboard', 'editor.action.triggerSuggest', {});
  const isListed = (): boolean =>
    editor.getContainerDomNode().querySelector('.suggest-widget.visible') !== null;
  function lineBefore(): string {
    const selection = editor.getSelection();
    if (!selection?.isEmpty()) return '';
    return model?.getLineContent(selection.startLineNumber).slice(0, selection.startColumn - 1) ?? '';
  }

  let timer: ReturnType<typeof setTimeout>;
  const afterDot = (): void =>
    void (editor.hasTextFocus() && /[\p{L}_\])]\d*\.$/u.test(lineBefore()) && suggest());
  editor.onKeyDown((event) => {
    clearTimeout(timer);
    if (event.browserEvent.key === '.') timer = setTimeout(afterDot, TYPING_PAUSE_MS);
    if (!event.equals(monaco.KeyCode.Tab) || isListed() || !/[\p{L}\p{N}_.]$/u.test(lineBefore())) return;
    event.preventDefault();
    event.stopPropagation();
    suggest();
  });
}
