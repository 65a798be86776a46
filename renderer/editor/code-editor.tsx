import type { editor as MonacoEditor } from 'monaco-editor/editor';
import { type ReactNode, useEffect, useEffectEvent, useLayoutEffect, useRef, useState } from 'react';
import classes from './editor.module.css';
import { openFile, setText } from './models.ts';
import { BASE_OPTIONS, type Editor, type Monaco, useMonaco } from './use-monaco.ts';

export interface CodeEditorProps {
  /** Names the file: each has its own undo history, cursor and scroll position. */
  path: string;
  /** For a screen reader. */
  label: string;
  value: string;
  /** Called for the expert's edits, and not for a new `value`. */
  onChange?(text: string): void;
  /** Without it, the path's ending decides. */
  language?: string;
  readOnly?: boolean;
  options?: MonacoEditor.IEditorOptions;
  /** Called once each file is shown, for markers and decorations. It may return a clean-up. */
  onMount?(editor: Editor, monaco: Monaco): unknown;
}

/** Monaco. It fills a flex column, or a parent with a height. */
export function CodeEditor(props: CodeEditorProps): ReactNode {
  const { path, label, value, language, readOnly = false, options } = props;
  const monaco = useMonaco();
  const host = useRef<HTMLDivElement>(null);
  const [editor, setEditor] = useState<Editor>();
  const settingText = useRef(false);

  useEffect(() => {
    if (!monaco || !host.current) return;
    const created = monaco.editor.create(host.current, { ...BASE_OPTIONS, model: null });
    setEditor(created);
    return () => created.dispose();
  }, [monaco]);

  useLayoutEffect(() => {
    editor?.updateOptions({ ariaLabel: label, readOnly, ...options });
  }, [editor, label, readOnly, options]);

  const show = useEffectEvent((model: MonacoEditor.ITextModel, text: string) => {
    settingText.current = true;
    setText(model, text);
    settingText.current = false;
  });

  const attach = useEffectEvent((editor: Editor, monaco: Monaco, path: string) => {
    const file = openFile(monaco, path, value, language);
    show(file.model, value);
    editor.setModel(file.model);
    editor.restoreViewState(file.view);
    const listener = file.model.onDidChangeContent(() => changed(file.model));
    const cleanUp = props.onMount?.(editor, monaco);
    return () => {
      if (typeof cleanUp === 'function') cleanUp();
      listener.dispose();
      file.view = editor.saveViewState();
    };
  });

  const changed = useEffectEvent((model: MonacoEditor.ITextModel) => {
    if (!settingText.current) props.onChange?.(model.getValue());
  });

  useLayoutEffect(() => editor && monaco && attach(editor, monaco, path), [editor, monaco, path]);

  // In a layout effect, no keystroke can come between rendering a value and showing it.
  useLayoutEffect(() => {
    const model = editor?.getModel();
    if (model) show(model, value);
  }, [editor, value]);

  return (
    <div className={classes.frame}>
      <div ref={host} className={classes.host} />
    </div>
  );
}
