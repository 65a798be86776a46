import { useComputedColorScheme } from '@mantine/core';
import type * as MonacoApi from 'monaco-editor/editor';
import { useEffect, useLayoutEffect } from 'react';
import { create } from 'zustand';
import { showError } from '../api/errors.ts';
import { MONOSPACE } from '../app/theme.ts';

export type Monaco = typeof MonacoApi;
export type Editor = MonacoApi.editor.IStandaloneCodeEditor;

export const BASE_OPTIONS: MonacoApi.editor.IEditorOptions = {
  automaticLayout: true,
  fixedOverflowWidgets: true,
  fontFamily: MONOSPACE,
  fontSize: 13,
  hideCursorInOverviewRuler: true,
  lineHeight: 20,
  lineNumbersMinChars: 4,
  minimap: { enabled: false },
  overviewRulerBorder: false,
  padding: { top: 8, bottom: 8 },
  renderLineHighlightOnlyWhenFocus: true,
  scrollBeyondLastLine: false,
  scrollbar: { verticalScrollbarSize: 10, horizontalScrollbarSize: 10, alwaysConsumeMouseWheel: false },
  stickyScroll: { enabled: false },
  // It would ask through `window.confirm`.
  unusualLineTerminators: 'off',
};

const useLoaded = create<{ monaco?: Monaco }>(() => ({}));

/** Monaco, once it has loaded, in the window's theme. */
export function useMonaco(): Monaco | undefined {
  const { monaco } = useLoaded();
  const scheme = useComputedColorScheme('light', { getInitialValueInEffect: false });
  useEffect(() => {
    if (!monaco)
      import('./monaco.ts').then((loaded) => useLoaded.setState({ monaco: loaded.monaco }), showError);
  }, [monaco]);
  useLayoutEffect(() => monaco?.editor.setTheme(scheme), [monaco, scheme]);
  return monaco;
}
