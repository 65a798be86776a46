import { useEffect, useEffectEvent, useState } from 'react';
import { create } from 'zustand';
import { EXPECTED_FILE, type Task, VERIFIER_FILE } from '#shared/task.ts';
import { showStage } from '../app/navigation.ts';
import type { SolvedPaneKind } from './solved-pane.tsx';
import { findsItsChecks } from './source.ts';

/** A new object for each request, so that the same line can be asked for twice. */
export interface Jump {
  line: number;
  /** Puts the cursor in the code. Without it, a verifier that is shown in words stays so. */
  focus: boolean;
}

export interface Place {
  file: string;
  jump?: Jump;
  /** The pane whose button was pressed last. */
  pane?: { kind: SolvedPaneKind; open: boolean };
  /** The button between the words and the code was pressed last. */
  switched?: boolean;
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

/** By the task's folder: whether the expert has asked for the verifier's Python, or typed in it. */
const useCode = create<Record<string, boolean>>(() => ({}));

export const showCode = ({ path }: Task, shown: boolean): void => useCode.setState({ [path]: shown });

export const isDrafted = ({ files }: Task): boolean =>
  EXPECTED_FILE in files && findsItsChecks(files[VERIFIER_FILE]?.text ?? '');

/** What the Verify stage shows. A drafted verifier is `inWords` until its code is asked for. */
export function usePlace(task: Task): { place: Place; inWords: boolean; go(place: Place): void } {
  const [place, setPlace] = useState<Place>({ file: VERIFIER_FILE });
  const inWords = !useCode((all) => all[task.path]) && isDrafted(task);
  function go(next: Place): void {
    if (next.file === VERIFIER_FILE && !next.pane && next.jump?.focus !== false) showCode(task, true);
    setPlace(next);
  }

  const wanted = useWanted();
  const take = useEffectEvent(go);
  useEffect(() => {
    if (!wanted) return;
    take(wanted);
    useWanted.setState(null, true);
  }, [wanted]);
  return { place, inWords, go };
}
