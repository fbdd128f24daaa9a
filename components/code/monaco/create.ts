import { indentOf, metrics } from '../metrics';
import type { EditorProps, Surface } from '../surface';
import { monaco, monacoLanguage } from './setup';

let models = 0;

export function createModel({ text, language, manifest }: EditorProps): monaco.editor.ITextModel {
  const uri = monaco.Uri.parse(`inmemory://code/${++models}${manifest ? '.manifest' : ''}`);
  const model = monaco.editor.createModel('', monacoLanguage(language), uri);
  // On Windows a model would count two characters for each line end, and edits would land in the wrong place.
  model.setEOL(monaco.editor.EndOfLineSequence.LF);
  model.applyEdits([{ range: model.getFullModelRange(), text: text.toString() }]);
  model.updateOptions({
    tabSize: metrics.tabSize,
    indentSize: indentOf(language),
    insertSpaces: true,
  });
  return model;
}

export function optionsFor(
  host: HTMLElement,
  props: EditorProps,
): monaco.editor.IStandaloneEditorConstructionOptions {
  const { fill, prose, manifest } = props;
  return {
    ariaLabel: props.label,
    placeholder: props.placeholder,
    fontFamily: getComputedStyle(host).getPropertyValue('--font-mono'),
    fontSize: metrics.fontSize,
    lineHeight: metrics.lineHeight,
    padding: { top: metrics.padding, bottom: metrics.padding },
    lineNumbers: prose ? 'off' : 'on',
    lineNumbersMinChars: fill ? 5 : 3,
    lineDecorationsWidth: metrics.gutterGap,
    wordWrap: prose ? 'on' : 'off',
    wrappingIndent: 'none',
    automaticLayout: true,
    contextmenu: false,
    detectIndentation: false,
    editContext: false,
    fixedOverflowWidgets: true,
    folding: false,
    guides: { indentation: false },
    minimap: { enabled: false },
    overviewRulerLanes: 0,
    overviewRulerBorder: false,
    renderLineHighlight: 'none',
    scrollBeyondLastLine: false,
    // Enter is for new lines: only a manifest has suggestions good enough to offer unasked, and Tab takes them.
    quickSuggestions: manifest ? { other: true, strings: true } : false,
    suggestOnTriggerCharacters: false,
    acceptSuggestionOnEnter: 'off',
    wordBasedSuggestions: manifest ? 'off' : 'currentDocument',
    scrollbar: {
      alwaysConsumeMouseWheel: false,
      vertical: fill ? 'auto' : 'hidden',
      verticalScrollbarSize: fill ? 10 : 0,
      horizontalScrollbarSize: 6,
      ignoreHorizontalScrollbarInContentHeight: true,
      useShadows: false,
    },
  };
}

export function surfaceOf(editor: monaco.editor.ICodeEditor, model: monaco.editor.ITextModel): Surface {
  const selection = (): monaco.Selection => editor.getSelection() ?? new monaco.Selection(1, 1, 1, 1);
  const topOf = ({ lineNumber, column }: monaco.IPosition): number =>
    editor.getTopForPosition(lineNumber, column);
  return {
    selected: () => ({
      anchor: model.getOffsetAt(selection().getSelectionStart()),
      head: model.getOffsetAt(selection().getPosition()),
    }),
    focus({ anchor, head }) {
      editor.focus();
      editor.setSelection(
        monaco.Selection.fromPositions(model.getPositionAt(anchor), model.getPositionAt(head)),
      );
      editor.revealPosition(model.getPositionAt(head));
    },
    atEdge(direction) {
      const all = model.getFullModelRange();
      const edge = direction === 'up' ? all.getStartPosition() : all.getEndPosition();
      return selection().isEmpty() && topOf(selection().getPosition()) === topOf(edge);
    },
    isBusy: () =>
      (editor.getSelections()?.length ?? 0) > 1 ||
      editor.getContainerDomNode().querySelector('.suggest-widget.visible, .find-widget.visible') !== null,
  };
}
