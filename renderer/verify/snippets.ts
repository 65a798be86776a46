import type { IDisposable, editor as MonacoEditor } from 'monaco-editor/editor';
import type { Snippet } from '#shared/snippet.ts';
import type { Editor, Monaco } from '../editor/use-monaco.ts';
import { type Addition, additionsFor, placeForCheck, withTabStops } from './source.ts';

/** Monaco's own, which it does not declare. */
interface SnippetController extends MonacoEditor.IEditorContribution {
  insert(template: string, options: { undoStopBefore: boolean }): void;
}

function editOf({ line, text }: Addition): MonacoEditor.ISingleEditOperation {
  return { range: { startLineNumber: line, startColumn: 1, endLineNumber: line, endColumn: 1 }, text };
}

/** Adds a check below the others, with all that it needs, as one step to undo. */
export function insertSnippet(editor: Editor, snippet: Snippet): void {
  editor.pushUndoStop();
  editor.executeEdits('snippet', additionsFor(snippet, editor.getValue()).map(editOf));
  const source = editor.getValue();
  const lineNumber = placeForCheck(source);
  const occupied = editor.getModel()?.getLineContent(lineNumber) !== '';
  if (occupied) editor.executeEdits('snippet', [editOf({ line: lineNumber, text: '\n\n\n' })]);
  editor.setPosition({ lineNumber, column: 1 });
  editor.focus();
  editor
    .getContribution<SnippetController>('snippetController2')
    ?.insert(withTabStops(snippet, source), { undoStopBefore: false });
  editor.revealLineNearTop(lineNumber);
}

/** Offers the snippets in this editor, where a function can begin. */
export function completeSnippets(editor: Editor, monaco: Monaco, snippets: Snippet[]): IDisposable {
  return monaco.languages.registerCompletionItemProvider('python', {
    provideCompletionItems(model, { lineNumber, column }) {
      const typed = model.getLineContent(lineNumber);
      if (model !== editor.getModel() || !/^(def )?\w*$/.test(typed)) return undefined;
      const source = model.getValue();
      const suggestions = snippets.map((snippet) => ({
        label: { label: `check_${snippet.name}`, description: snippet.description },
        filterText: `def check_${snippet.name}`,
        kind: monaco.languages.CompletionItemKind.Snippet,
        range: new monaco.Range(lineNumber, 1, lineNumber, column),
        insertText: withTabStops(snippet, source),
        insertTextRules: monaco.languages.CompletionItemInsertTextRule.InsertAsSnippet,
        additionalTextEdits: additionsFor(snippet, source).map(editOf),
      }));
      return { suggestions };
    },
  });
}
