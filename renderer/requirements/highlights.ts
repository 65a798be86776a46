import { useEffect } from 'react';
import type { Editor, Monaco } from '../editor/use-monaco.ts';
import classes from './requirements.module.css';
import { checksInFocus, select, useRequirements } from './store.ts';

/** Tints the checks of the selection in the verifier's editor, and selects the check that is clicked there. */
export function useHighlights(mounted: { editor: Editor; monaco: Monaco } | undefined): void {
  const state = useRequirements();

  useEffect(() => {
    if (!mounted) return;
    const { editor, monaco } = mounted;
    const ranges = checksInFocus(state).flatMap(({ lines }) =>
      lines ? [new monaco.Range(lines[0], 1, lines[1], 1)] : [],
    );
    const options = { isWholeLine: true, className: classes.lines };
    const decorations = editor.createDecorationsCollection(ranges.map((range) => ({ range, options })));
    return () => decorations.clear();
  }, [mounted, state]);

  useEffect(() => {
    const listener = mounted?.editor.onDidChangeCursorPosition(({ position: { lineNumber }, source }) => {
      if (source !== 'mouse' && source !== 'keyboard') return;
      const { coverage, selection } = useRequirements.getState();
      const found = coverage?.checks.find(
        ({ lines }) => lines && lines[0] <= lineNumber && lineNumber <= lines[1],
      );
      if (found && found.name !== selection.check) select({ check: found.name });
    });
    return () => listener?.dispose();
  }, [mounted]);
}
