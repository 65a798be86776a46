import type { InlineDiff } from '#shared/diff.ts';
import type { Trial, TrialDetail } from '#shared/trial.ts';
import { type PatchSize, showChanges } from '../environments/show-changes.ts';
import type { Workspace } from '../workspace/workspace.ts';
import type { End, TrialStore } from './store.ts';

const PATCH: PatchSize = { lines: 150, columns: 300, context: 2, edits: 2000 };
const MOST_PATCHES = 200;

export function detailOf(
  workspace: Workspace,
  store: TrialStore,
  trial: Trial,
  { patches = MOST_PATCHES } = {},
): TrialDetail {
  const { diff, answer, reference }: End = trial.end ? store.end(trial) : { diff: {} };
  return {
    trial,
    messages: store.messages(trial),
    answer,
    reference,
    changes: changesOf(workspace, trial, diff, patches),
  };
}

function changesOf(
  workspace: Workspace,
  { state }: Trial,
  diff: InlineDiff,
  patches: number,
): TrialDetail['changes'] {
  if (!state || Object.keys(diff).length === 0) return [];
  const objects = workspace.objects.inMemory();
  return showChanges(workspace.states.snapshot(state), diff, { patches, size: PATCH, objects });
}
