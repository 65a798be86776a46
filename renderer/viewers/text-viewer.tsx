import { type ReactNode, useEffect, useMemo, useState } from 'react';
import type { Place } from '#shared/browse.ts';
import { CodeEditor } from '../editor/code-editor.tsx';
import type { Editor } from '../editor/use-monaco.ts';
import type { Opened } from '../tree/store.ts';

interface TextViewerProps {
  at: Place;
  opened: Opened;
  text: string;
  /** Without it, the path's ending decides. */
  language?: string;
  /** Without it, the text can only be read. */
  onChange: ((text: string) => void) | undefined;
}

export function TextViewer({ at, opened, text, language, onChange }: TextViewerProps): ReactNode {
  const { path, line } = opened;
  const [shown, setShown] = useState<{ editor: Editor }>();
  const options = useMemo(
    () =>
      ({
        wordWrap: /\.(csv|tsv|log)$/i.test(path) ? 'off' : 'on',
        quickSuggestions: false,
        unicodeHighlight: { ambiguousCharacters: false },
        placeholder: 'This file is empty. Type to fill it.',
      }) as const,
    [path],
  );

  useEffect(() => {
    if (!shown || line === undefined) return;
    shown.editor.setSelection({
      startLineNumber: line,
      startColumn: 1,
      endLineNumber: line + 1,
      endColumn: 1,
    });
    shown.editor.revealLineInCenter(line);
  }, [shown, line]);

  function show(editor: Editor): void {
    setShown({ editor });
    // Unless the expert has gone on to something else while it loaded.
    const waiting = document.activeElement?.matches('[role=tree], :has([role=tree])');
    if (opened.created && !text && waiting) editor.focus();
  }

  const place = 'sandbox' in at ? at.sandbox : `${at.state.name}@${at.state.version}`;
  return (
    <CodeEditor
      path={`${place}/${path}`}
      label={`Content of ${path}`}
      value={text}
      language={language}
      readOnly={!onChange}
      options={options}
      onChange={onChange}
      onMount={show}
    />
  );
}
