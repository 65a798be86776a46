import type { editor, Uri } from 'monaco-editor/editor';
import type { Monaco } from './use-monaco.ts';

/** A file's text with its undo history, and where the expert was in it. */
export interface OpenFile {
  model: editor.ITextModel;
  view: editor.ICodeEditorViewState | null;
}

const MOST_KEPT = 40;

/** The one used longest ago comes first. */
const files = new Map<string, OpenFile>();

export function createModel(monaco: Monaco, text: string, language?: string, uri?: Uri): editor.ITextModel {
  const model = monaco.editor.createModel(text, language, uri);
  // On Windows, a text with no line break yet would get CRLF.
  if (!text.includes('\r\n')) model.setEOL(monaco.editor.EndOfLineSequence.LF);
  return model;
}

/** One model for each path. Without a language, the path's ending decides. */
export function openFile(monaco: Monaco, path: string, text: string, language?: string): OpenFile {
  const uri = monaco.Uri.from({ scheme: 'taskwright', path: `/file/${path}` });
  const file = files.get(path) ?? { model: createModel(monaco, text, language, uri), view: null };
  files.delete(path);
  for (const [oldPath, { model }] of files) {
    if (files.size < MOST_KEPT) break;
    if (model.isAttachedToEditor()) continue;
    model.dispose();
    files.delete(oldPath);
  }
  files.set(path, file);
  return file;
}

/** Changes only the span that differs, so that the cursor, the markers and undo stay meaningful. */
export function setText(model: editor.ITextModel, text: string): void {
  const before = model.getValue();
  const after = text.replace(/\r\n?|\n/g, model.getEOL());
  if (before === after) return;
  const shorter = Math.min(before.length, after.length);
  let head = 0;
  while (head < shorter && before[head] === after[head]) head++;
  // From a line's start to a line's end, so that no surrogate pair or CRLF is cut in two.
  head = before.slice(0, head).lastIndexOf('\n') + 1;
  let tail = 0;
  while (tail < shorter - head && before.at(-1 - tail) === after.at(-1 - tail)) tail++;
  while (tail > 0 && !before.startsWith(model.getEOL(), before.length - tail)) tail--;

  const start = model.getPositionAt(head);
  const end = model.getPositionAt(before.length - tail);
  const range = {
    startLineNumber: start.lineNumber,
    startColumn: start.column,
    endLineNumber: end.lineNumber,
    endColumn: end.column,
  };
  model.pushStackElement();
  model.pushEditOperations(null, [{ range, text: after.slice(head, after.length - tail) }], () => null);
  model.pushStackElement();
}

/** Monaco's id for the language of a file with this name. */
export function languageOf(monaco: Monaco, name: string): string | undefined {
  const lower = name.toLowerCase();
  return monaco.languages
    .getLanguages()
    .find(({ extensions }) => extensions?.some((end) => lower.endsWith(end)))?.id;
}
