import { useEffect } from 'react';
import { create } from 'zustand';
import { VERIFIER_FILE } from '#shared/task.ts';
import { showStage } from '../app/navigation.ts';
import type { SolvedPaneKind } from './solved-pane.tsx';
import type { Jump } from './verifier-editor.tsx';

export interface Place {
  file: string;
  jump?: Jump;
  /** The pane whose button was pressed last. */
  pane?: { kind: SolvedPaneKind; open: boolean };
}

/** A request waits here until the Verify stage is there to take it. */
const useWanted = create<Place | null>(() => null);

function reveal(place: Place): void {
  useWanted.setState(place, true);
  showStage('verify');
}

/** Opens one of the task's files in the Verify stage's editor, from any stage. */
export const revealFile = (file: string): void => reveal({ file });

export const revealLine = (line: number, focus = true): void =>
  reveal({ file: VERIFIER_FILE, jump: { line, focus } });

export const revealPane = (kind: SolvedPaneKind): void =>
  reveal({ file: VERIFIER_FILE, pane: { kind, open: true } });

export function useRevealed(show: (place: Place) => void): void {
  const wanted = useWanted();
  useEffect(() => {
    if (!wanted) return;
    show(wanted);
    useWanted.setState(null, true);
  }, [wanted, show]);
}
