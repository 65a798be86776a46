import type { IDisposable } from 'monaco-editor/editor';
import { type ReactNode, useEffect, useEffectEvent } from 'react';
import type { Relation } from '#shared/schema.ts';
import { CodeEditor } from '../editor/code-editor.tsx';
import { type Editor, type Monaco, useMonaco } from '../editor/use-monaco.ts';
import type { Tree } from '../tree/store.ts';
import { complete } from './completions.ts';
import { placeOfError } from './error-place.ts';
import { useSchema } from './schema.ts';
import { runStatements, useStatements } from './statements.ts';

const OPTIONS = {
  placeholder: 'SQL. Ctrl+Enter runs it.',
  acceptSuggestionOnEnter: 'off',
  lineNumbersMinChars: 3,
  wordWrap: 'on',
  folding: false,
  quickSuggestions: { other: true, strings: false, comments: false },
} as const;

export function SqlEditor({ tree, language }: { tree: Tree; language: string }): ReactNode {
  const monaco = useMonaco();
  const { text, editor, ran } = useStatements();
  const { data: schema } = useSchema(tree);
  const relations = useEffectEvent(() => schema?.relations ?? []);

  useEffect(() => {
    if (!monaco || !editor) return;
    const offer = offerCompletions(monaco, editor, language, () => relations());
    return () => offer.dispose();
  }, [monaco, editor, language]);

  useEffect(() => {
    const model = editor?.getModel();
    const place = ran?.call.result.failed && placeOfError(ran.call.result.text, ran.sql);
    if (!monaco || !model || !ran || !place || !model.getValue().includes(ran.sql)) return;
    const lineNumber = ran.start.lineNumber + place.line;
    const column = (place.line === 0 ? ran.start.column : 1) + place.column;
    const word = model.getWordAtPosition(model.validatePosition({ lineNumber, column: column + 1 }));
    const marker = {
      severity: monaco.MarkerSeverity.Error,
      message: ran.call.result.text.split('\n')[0] ?? '',
      startLineNumber: lineNumber,
      startColumn: column,
      endLineNumber: lineNumber,
      endColumn: Math.max(column + 1, word?.endColumn ?? 0),
    };
    monaco.editor.setModelMarkers(model, language, [marker]);
    editor?.revealLine(lineNumber);
    const clear = (): void => monaco.editor.setModelMarkers(model, language, []);
    const listener = model.onDidChangeContent(clear);
    return () => {
      listener.dispose();
      clear();
    };
  }, [monaco, editor, ran, language]);

  return (
    <CodeEditor
      path="console/statements"
      label="SQL"
      language={language}
      value={text}
      options={OPTIONS}
      onChange={(text) => useStatements.setState({ text })}
      onMount={attach}
    />
  );
}

function attach(editor: Editor, { KeyMod, KeyCode }: Monaco): () => void {
  const keybindings = [KeyMod.CtrlCmd | KeyCode.Enter];
  const action = editor.addAction({ id: 'run', label: 'Run', keybindings, run: runStatements });
  useStatements.setState({ editor });
  return () => {
    action.dispose();
    useStatements.setState({ editor: null });
  };
}

function offerCompletions(
  monaco: Monaco,
  editor: Editor,
  language: string,
  relations: () => Relation[],
): IDisposable {
  const { Field, Struct, Keyword } = monaco.languages.CompletionItemKind;
  return monaco.languages.registerCompletionItemProvider(language, {
    triggerCharacters: ['.', '"'],
    provideCompletionItems(model, { lineNumber, column }) {
      if (model !== editor.getModel()) return undefined;
      const line = model.getLineContent(lineNumber);
      const { typed, completions } = complete(line.slice(0, column - 1), model.getValue(), relations());
      const quoted = typed.startsWith('"');
      // The editor closes a quote as it is typed.
      const end = quoted && line[column - 1] === '"' ? column + 1 : column;
      const range = new monaco.Range(lineNumber, column - typed.length, lineNumber, end);
      const suggestions = completions.map(({ kind, label, text, detail }, at) => ({
        kind: { column: Field, table: Struct, keyword: Keyword }[kind],
        label: { label, description: detail },
        insertText: text,
        filterText: quoted ? `"${label}` : label,
        sortText: String(at).padStart(6, '0'),
        range,
      }));
      return { suggestions };
    },
  });
}
