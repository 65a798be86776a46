import { create } from 'zustand';
import type { ActionRequest } from '#shared/chat.ts';
import type { Move, MoveName } from '#shared/move.ts';
import { INSTRUCTION_FILE, type Revision, type Task } from '#shared/task.ts';
import { api } from '../api/client.ts';
import { showError } from '../api/errors.ts';
import { flush } from '../editor/unsaved.ts';
import { changeTask } from '../tasks/store.ts';

/** What the expert has written so far as the reason for the next revision, by the task's folder. */
export const useReasons = create<Record<string, string>>(() => ({}));

const withoutCarriageReturns = (text: string): string => text.replaceAll('\r\n', '\n');

export function sameText(a: string, b: string): boolean {
  return withoutCarriageReturns(a) === withoutCarriageReturns(b);
}

/** Whether no revision ends the history with this instruction. */
export function isUnkept(instruction: string, revisions: readonly Revision[]): boolean {
  return !sameText(instruction, revisions.at(-1)?.instruction ?? '');
}

/** Keeps the instruction as a revision, unless the last one has it already. */
export async function keepRevision({ id, path }: Task): Promise<void> {
  await flush(id);
  await changeTask(async () => {
    const [task, revisions] = await Promise.all([api.task.show({ id }), api.task.revisions({ id })]);
    if (!isUnkept(task.files[INSTRUCTION_FILE]?.text ?? '', revisions)) return task;
    const first = revisions.every(({ instruction }) => !instruction.trim());
    const reason =
      useReasons.getState()[path]?.trim() || (first ? 'First instruction' : 'Edited the instruction');
    const kept = await api.task.update({ id, reason });
    useReasons.setState({ [path]: '' });
    changePlan(kept, { ticked: [] });
    return kept;
  });
}

/** What is there now is kept as a revision first, so a restore can be undone. */
export async function restoreRevision(
  { id }: Task,
  revision: Revision,
  scope: 'instruction' | 'everything',
): Promise<void> {
  await flush(id);
  await changeTask(() => api.task.restore({ id, revision: revision.id, scope }));
}

/** What the expert has set up for the next round. */
interface Plan {
  /** For the agent to try. */
  moves: MoveName[];
  topic: string;
  /** The steps of checklists that were done by hand. */
  ticked: string[];
  /** The candidates that were left for the editor. A new one brings them all back. */
  setAside: string[];
}

const NO_PLAN: Plan = { moves: [], topic: '', ticked: [], setAside: [] };

/** By the task's folder. */
const usePlans = create<Record<string, Plan>>(() => ({}));

export const usePlan = ({ path }: Task): Plan => usePlans((plans) => plans[path] ?? NO_PLAN);

export function changePlan({ path }: Task, change: Partial<Plan>): void {
  usePlans.setState((plans) => ({ [path]: { ...(plans[path] ?? NO_PLAN), ...change } }));
}

export const showCandidates = (task: Task): void => changePlan(task, { setAside: [] });

export const requestOf = ({ moves, topic }: Plan): ActionRequest => ({
  action: 'evolve',
  moves: moves.length > 0 ? moves : undefined,
  topic: topic.trim() || undefined,
});

export const useMoves = create<Move[]>(() => []);
api.agent.moves().then((moves) => useMoves.setState(moves, true), showError);

export function useMoveTitle(): (name: MoveName) => string {
  const moves = useMoves();
  return (name) => moves.find((move) => move.name === name)?.title ?? name;
}
