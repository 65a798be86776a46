import { structuredPatch } from 'diff';
import { describeChange, type InlineDiff } from '#shared/diff.ts';
import type { Trial, TrialDetail } from '#shared/trial.ts';
import { head } from '../agents/messages.ts';
import { applyInline, diffSnapshots, type Part, partOf } from '../environments/snapshot.ts';
import type { Workspace } from '../workspace/workspace.ts';
import type { TrialStore } from './store.ts';

const PATCH = { chars: 8000, most: 200, edits: 2000 };

export function detailOf(
  workspace: Workspace,
  store: TrialStore,
  trial: Trial,
  { patches = PATCH.most } = {},
): TrialDetail {
  const { diff, answer } = trial.end ? store.end(trial) : { diff: {}, answer: undefined };
  return {
    trial,
    messages: store.messages(trial),
    answer,
    changes: changesOf(workspace, trial, diff, patches),
  };
}

function changesOf(
  workspace: Workspace,
  { state }: Trial,
  diff: InlineDiff,
  patches: number,
): TrialDetail['changes'] {
  if (Object.keys(diff).length === 0) return [];
  using folder = workspace.scratch.temporary('trial');
  const before = workspace.states.snapshot(state);
  const after = applyInline(before, diff, workspace.objects.layer(folder.path));
  return Object.entries(diffSnapshots(before, after)).flatMap(([name, changes]) => {
    const [was, now] = [readerOf(partOf(before, name)), readerOf(partOf(after, name))];
    return changes.map((change, index) => ({
      summary: describeChange(change),
      patch:
        index < patches
          ? patchOf(was('from' in change ? change.from : change.path), now(change.path))
          : undefined,
    }));
  });
}

function readerOf(part: Part): (path: string) => string {
  const passages = new Map(Array.from(part.passages(), (passage) => [passage.path, passage]));
  return (path) => passages.get(path)?.read()?.text ?? '';
}

function patchOf(before: string, after: string): string | undefined {
  const hunks = structuredPatch('', '', before, after, '', '', {
    context: 2,
    maxEditLength: PATCH.edits,
  })?.hunks;
  const lines = hunks?.flatMap(({ oldStart, oldLines, newStart, newLines, lines }) => [
    `@@ -${oldStart},${oldLines} +${newStart},${newLines} @@`,
    ...lines,
  ]);
  return head(lines?.join('\n') ?? '', PATCH.chars) || undefined;
}
