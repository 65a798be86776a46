/** Monaco, set up. It is large: reach it through `useMonaco`, and import only types from here. */
import * as monaco from 'monaco-editor/editor';
import 'monaco-editor/features/register.all';
import 'monaco-editor/languages/definitions/register.all';
import EditorWorker from 'monaco-editor/editor/editor.worker?worker';
import { diagnosePython } from './python-diagnostics.ts';
import { letTabLeave } from './tab-key.ts';

self.MonacoEnvironment = { getWorker: () => new EditorWorker() };

diagnosePython(monaco);
monaco.editor.onDidCreateEditor(letTabLeave);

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

/** Monaco's own primary colours are loud beside the window's. */
const tokens = (colors: Record<string, string>): monaco.editor.ITokenThemeRule[] =>
  Object.entries(colors).map(([token, foreground]) => ({ token, foreground }));

monaco.editor.defineTheme('light', {
  base: 'vs',
  inherit: true,
  rules: tokens({
    keyword: '1d51b8',
    string: '136634',
    variable: '6336b5',
    number: '9a4a00',
    comment: '5f6875',
    'string.sql': '136634',
    'predefined.sql': '6336b5',
    'operator.sql': '1d51b8',
    'string.key.json': '1d51b8',
    'string.value.json': '136634',
  }),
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
  rules: tokens({
    keyword: '86b1f9',
    string: '8fd6a6',
    variable: 'bfa0fa',
    number: 'ebc054',
    comment: '9ba3af',
    'string.sql': '8fd6a6',
    'predefined.sql': 'bfa0fa',
    'operator.sql': '86b1f9',
    'string.key.json': '86b1f9',
    'string.value.json': '8fd6a6',
  }),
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
