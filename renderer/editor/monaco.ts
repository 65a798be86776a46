/** Monaco, set up. It is large: reach it through `useMonaco`, and import only types from here. */
import * as monaco from 'monaco-editor/editor';
import 'monaco-editor/features/register.all';
import 'monaco-editor/languages/definitions/register.all';
import EditorWorker from 'monaco-editor/editor/editor.worker?worker';

self.MonacoEnvironment = { getWorker: () => new EditorWorker() };

// Monaco's JSON service is a worker of its own. Colours are all that we need of it.
monaco.languages.register({ id: 'json', extensions: ['.json', '.jsonl', '.har', '.ipynb'] });
monaco.languages.setMonarchTokensProvider('json', {
  tokenizer: {
    root: [
      [/"(?:[^"\\]|\\.)*"(?=\s*:)/, 'string.key'],
      [/"(?:[^"\\]|\\.)*"/, 'string.value'],
      [/-?\d+(?:\.\d+)?(?:[eE][+-]?\d+)?/, 'number'],
      [/\b(?:true|false|null)\b/, 'keyword'],
    ],
  },
});

const DIFF_COLORS = {
  'diffEditor.insertedLineBackground': '#40b96c1f',
  'diffEditor.insertedTextBackground': '#40b96c38',
  'diffEditor.removedLineBackground': '#f16b651f',
  'diffEditor.removedTextBackground': '#f16b6540',
  'scrollbar.shadow': '#00000000',
};

monaco.editor.defineTheme('light', {
  base: 'vs',
  inherit: true,
  rules: [],
  colors: {
    ...DIFF_COLORS,
    'editor.foreground': '#1d2229',
    'editor.lineHighlightBackground': '#5f68750f',
    'editorLineNumber.foreground': '#737c89',
    'editorLineNumber.activeForeground': '#1d2229',
  },
});

monaco.editor.defineTheme('dark', {
  base: 'vs-dark',
  inherit: true,
  rules: [],
  colors: {
    ...DIFF_COLORS,
    'editor.background': '#1c1e23',
    'editor.foreground': '#dde1e7',
    'editor.lineHighlightBackground': '#ffffff0a',
    'editorLineNumber.foreground': '#7c8491',
    'editorWidget.background': '#262930',
  },
});

export { monaco };
