import { useEffect } from 'react';
import { create } from 'zustand';
import type { ErrorDescription } from '#shared/errors.ts';
import { type Coverage, isLinked, type LinkedCheck } from '#shared/requirement.ts';
import type { Task } from '#shared/task.ts';
import { api } from '../api/client.ts';
import { showError } from '../api/errors.ts';
import { useQuery } from '../api/query.ts';
import { changeTask } from '../tasks/store.ts';

/** One requirement by its id, or one check by its name. */
export interface Selection {
  requirement?: string;
  check?: string;
}

interface Requirements {
  coverage?: Coverage;
  selection: Selection;
}

/** Of the task in the Verify stage. Its lists and its editor share this. */
export const useRequirements = create<Requirements>(() => ({ selection: {} }));

export const select = (selection: Selection): void => useRequirements.setState({ selection });

/** Keeps the store in step with the task and with the checks that were seen. Gives the reason if it cannot. */
export function useCoverageOf(task: Task, checks: string[]): ErrorDescription | null {
  const { data, error } = useQuery(
    (signal) =>
      api.requirement.list({ task: task.id, checks: checks.length > 0 ? checks : undefined }, { signal }),
    [task.id, task.digest, task.report?.validatedAt, checks.join('\n')],
  );
  useEffect(() => useRequirements.setState({ coverage: data }), [data]);
  // biome-ignore lint/correctness/useExhaustiveDependencies: a selection is about one task.
  useEffect(() => () => useRequirements.setState({ selection: {} }), [task.id]);
  return error;
}

/** The selected check, or those of the selected requirement. */
export function checksInFocus({ coverage, selection: { requirement, check } }: Requirements): LinkedCheck[] {
  return (
    coverage?.checks.filter((each) => (requirement ? isLinked(each, requirement) : each.name === check)) ?? []
  );
}

export function edit(operation: () => Promise<Task>): void {
  changeTask(operation).catch(showError);
}
