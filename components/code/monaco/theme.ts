import { editor } from 'monaco-editor/editor/editor.api.js';

/** Monaco's token names, and the class in code.css that colours each. */
const classes = {
  '': 'plain',
  delimiter: 'plain',
  operators: 'plain',
  keyword: 'keyword',
  tag: 'keyword',
  'type.identifier.shell': 'keyword',
  string: 'string',
  regexp: 'string',
  number: 'number',
  variable: 'number',
  comment: 'comment',
  'type.yaml': 'key',
  'attribute.name.html': 'key',
};

/** Monaco takes only hexadecimal colours, so the browser is asked what the style sheet's come to. */
function hexOf(className: string): string {
  const probe = Object.assign(document.createElement('span'), { className });
  document.body.append(probe);
  const channels = getComputedStyle(probe).color.match(/\d+/g) ?? [];
  probe.remove();
  return `#${channels
    .slice(0, 3)
    .map((channel) => Number(channel).toString(16).padStart(2, '0'))
    .join('')}`;
}

function applyTheme(): void {
  const [ink, faint, accent, raised] = ['text-ink', 'text-faint', 'text-accent', 'text-raised'].map(
    hexOf,
  ) as [string, string, string, string];
  editor.defineTheme('damogran', {
    base: document.documentElement.classList.contains('dark') ? 'vs-dark' : 'vs',
    inherit: false,
    rules: Object.entries(classes).map(([token, name]) => ({ token, foreground: hexOf(`code-${name}`) })),
    colors: {
      'editor.background': `${raised}00`,
      'editor.foreground': ink,
      ...Object.fromEntries([1, 2, 3].map((depth) => [`editorBracketHighlight.foreground${depth}`, ink])),
      'editor.placeholder.foreground': faint,
      'editor.selectionBackground': `${accent}40`,
      'editorCursor.foreground': ink,
      'editorLineNumber.foreground': faint,
      'editorLineNumber.activeForeground': faint,
      'editorWidget.background': raised,
      'editorSuggestWidget.selectedBackground': `${accent}30`,
      'editorSuggestWidget.selectedForeground': ink,
      'editorSuggestWidget.selectedIconForeground': ink,
      'editorSuggestWidget.focusHighlightForeground': accent,
    },
  });
  editor.setTheme('damogran');
}

export function followTheme(): void {
  applyTheme();
  new MutationObserver(applyTheme).observe(document.documentElement, { attributeFilter: ['class'] });
}
