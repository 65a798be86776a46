import { IconLayoutColumns, IconPilcrow } from '@tabler/icons-react';
import type { editor as MonacoEditor } from 'monaco-editor/editor';
import { type ReactNode, useEffect, useEffectEvent, useLayoutEffect, useRef, useState } from 'react';
import { create } from 'zustand';
import { IconButton } from '../ui/icon-button.tsx';
import classes from './editor.module.css';
import { createModel, languageOf, setText } from './models.ts';
import { BASE_OPTIONS, type Monaco, useMonaco } from './use-monaco.ts';

const useDiffOptions = create(() => ({ split: false, whitespace: true }));

/** The switches that every diff obeys. Put them in the header above a `DiffEditor`. */
export function DiffOptions(): ReactNode {
  const { split, whitespace } = useDiffOptions();
  return (
    <>
      <IconButton
        icon={IconLayoutColumns}
        label="Side by side"
        pressed={split}
        onClick={() => useDiffOptions.setState({ split: !split })}
      />
      <IconButton
        icon={IconPilcrow}
        label="Show whitespace changes"
        pressed={whitespace}
        onClick={() => useDiffOptions.setState({ whitespace: !whitespace })}
      />
    </>
  );
}

interface DiffEditorProps {
  /** The file's name, whose ending decides the language. */
  name: string;
  original: string;
  modified: string;
  /** Makes the modified side editable. */
  onChange?(text: string): void;
  /** These win over `DiffOptions`. */
  options?: MonacoEditor.IDiffEditorOptions;
}

/** Two texts compared. It fills a flex column, or a parent with a height. */
export function DiffEditor({ name, original, modified, onChange, options }: DiffEditorProps): ReactNode {
  const monaco = useMonaco();
  const { split, whitespace } = useDiffOptions();
  const host = useRef<HTMLDivElement>(null);
  const [editor, setEditor] = useState<MonacoEditor.IStandaloneDiffEditor>();
  const settingText = useRef(false);
  const readOnly = !onChange;

  const changed = useEffectEvent((text: string) => {
    if (!settingText.current) onChange?.(text);
  });

  const createModels = useEffectEvent((monaco: Monaco, name: string) => ({
    original: createModel(monaco, original, languageOf(monaco, name)),
    modified: createModel(monaco, modified, languageOf(monaco, name)),
  }));

  useEffect(() => {
    if (!monaco || !host.current) return;
    const created = monaco.editor.createDiffEditor(host.current, {
      ...BASE_OPTIONS,
      hideUnchangedRegions: { enabled: true, revealLineCount: 20 },
      lineDecorationsWidth: 20,
      lineNumbersMinChars: 3,
      renderGutterMenu: false,
      renderMarginRevertIcon: false,
      renderOverviewRuler: false,
      useInlineViewWhenSpaceIsLimited: false,
      wordWrap: 'on',
    });
    keepLabel(created.getOriginalEditor(), `${name}, before`);
    keepLabel(created.getModifiedEditor(), `${name}, after`);
    const models = createModels(monaco, name);
    const viewModel = created.createViewModel(models);
    created.setModel(viewModel);
    models.modified.onDidChangeContent(() => changed(models.modified.getValue()));
    setEditor(created);
    return () => {
      // The view model goes first, which cancels a diff that is still being computed.
      created.setModel(null);
      for (const part of [viewModel, created, models.original, models.modified]) part.dispose();
    };
  }, [monaco, name]);

  useLayoutEffect(() => {
    editor?.updateOptions({
      renderSideBySide: split,
      ignoreTrimWhitespace: !whitespace,
      readOnly,
      ...options,
    });
  }, [editor, split, whitespace, readOnly, options]);

  useLayoutEffect(() => {
    const models = editor?.getModel();
    if (!models) return;
    settingText.current = true;
    setText(models.original, original);
    setText(models.modified, modified);
    settingText.current = false;
  }, [editor, original, modified]);

  return (
    <div className={classes.frame}>
      <div ref={host} className={classes.host} />
    </div>
  );
}

/** A diff editor empties the labels of its two sides whenever one of its options changes. */
function keepLabel(side: MonacoEditor.ICodeEditor, ariaLabel: string): void {
  const label = (): void => {
    if (side.getRawOptions().ariaLabel !== ariaLabel) side.updateOptions({ ariaLabel });
  };
  label();
  side.onDidChangeConfiguration(label);
}
