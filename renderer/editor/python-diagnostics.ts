import type { editor } from 'monaco-editor/editor';
import { showError } from '../api/errors.ts';
import type { Monaco } from './use-monaco.ts';

/** Long enough that a line is not marked while it is being typed. */
const PAUSE_MS = 400;
/** Ends the path of code that is given variables from outside, so that no name in it is undefined. */
export const FRAGMENT = '.fragment.py';

/** Marks the errors in every Python text, whichever editor shows it. */
export function diagnosePython(monaco: Monaco): void {
  monaco.editor.onDidCreateModel((model) => {
    if (model.getLanguageId() !== 'python') return;
    const mark = (): void => void markErrors(monaco, model).catch(showError);
    let timer = setTimeout(mark);
    model.onDidChangeContent(() => {
      clearTimeout(timer);
      timer = setTimeout(mark, PAUSE_MS);
    });
  });
}

async function markErrors(monaco: Monaco, model: editor.ITextModel): Promise<void> {
  const { diagnose, REDEFINITION } = await import('./ruff.ts');
  if (model.isDisposed()) return;
  // A side of a diff has no path, and may be a fragment too.
  const isWhole = model.uri.path.endsWith('.py') && !model.uri.path.endsWith(FRAGMENT);
  const found = diagnose(model.getValue()).filter(({ code }) => isWhole || code !== 'F821');
  const markers = found.map(({ code, message, start_location, end_location }) => ({
    message,
    severity: code === REDEFINITION ? monaco.MarkerSeverity.Warning : monaco.MarkerSeverity.Error,
    startLineNumber: start_location.row,
    startColumn: start_location.column,
    endLineNumber: end_location.row,
    endColumn: end_location.column,
  }));
  monaco.editor.setModelMarkers(model, 'ruff', markers);
}
