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

type Tone = 'keyword' | 'string' | 'name' | 'number' | 'comment';

const TOKENS: Record<Tone, string[]> = {
  keyword: ['keyword', 'tag', 'metatag', 'operator.sql', 'string.key.json'],
  string: ['string', 'regexp', 'attribute.value'],
  name: ['variable', 'type', 'key', 'predefined', 'attribute.name'],
  number: ['number', 'constant'],
  comment: ['comment'],
};

/** In place of Monaco's own colours, which are loud beside the window's, and in part too faint to read. */
const tokens = (colors: Record<Tone, string>): monaco.editor.ITokenThemeRule[] => [
  ...Object.entries(colors).flatMap(([tone, foreground]) =>
    TOKENS[tone as Tone].map((token) => ({ token, foreground })),
  ),
  { token: 'emphasis', fontStyle: 'italic' },
  { token: 'strong', fontStyle: 'bold' },
];

monaco.editor.defineTheme('light', {
  base: 'vs',
  inherit: false,
  rules: tokens({
    keyword: '1d51b8',
    string: '136634',
    name: '6336b5',
    number: '9a4a00',
    comment: '565f6c',
  }),
  colors: {
    ...DIFF_COLORS,
    'editor.background': '#ffffff',
    'editor.foreground': '#1d2229',
    'editor.lineHighlightBackground': '#5f68750f',
    'editor.placeholder.foreground': '#69727f',
    'editorBracketHighlight.foreground2': '#136634',
    'editorLineNumber.foreground': '#69727f',
    'editorLineNumber.dimmedForeground': '#69727f',
    'editorLineNumber.activeForeground': '#1d2229',
  },
});

monaco.editor.defineTheme('dark', {
  base: 'vs-dark',
  inherit: false,
  rules: tokens({
    keyword: '86b1f9',
    string: '8fd6a6',
    name: 'bfa0fa',
    number: 'ebc054',
    comment: '9ba3af',
  }),
  colors: {
    ...DIFF_COLORS,
    // Under light text, a stronger tint leaves comments too faint.
    'diffEditor.insertedLineBackground': '#40b96c18',
    'diffEditor.insertedTextBackground': '#40b96c20',
    'diffEditor.removedTextBackground': '#f16b652c',
    'editor.background': '#1c1e23',
    'editor.foreground': '#dde1e7',
    'editor.lineHighlightBackground': '#ffffff0a',
    'editor.placeholder.foreground': '#8b93a0',
    'editorLineNumber.foreground': '#8b93a0',
    'editorLineNumber.dimmedForeground': '#8b93a0',
    'editorWidget.background': '#262930',
  },
});

export { monaco };
