import { z } from 'zod';
import { type PartialScores, partialScoresOf } from './grading.ts';
import { Standing } from './review.ts';
import { StatePin } from './state.ts';
import { Difficulty, TaskStatus, TaskSummary } from './task.ts';

/** The ways in which what is kept with a task can fall behind it. */
export const Staleness = z.enum(['validation', 'imported', 'reviews', 'state', 'answer', 'trials']);
export type Staleness = z.infer<typeof Staleness>;

export const STALENESS: Record<Staleness, string> = {
  validation: 'Validation out of date',
  imported: 'Validated elsewhere',
  reviews: 'Reviews stale',
  state: 'Old state version',
  answer: 'Answer may be stale',
  trials: 'Trials to regrade',
};

/** What a task's solution does to its state. */
export const Operation = z.enum(['create', 'read', 'update', 'delete']);
export type Operation = z.infer<typeof Operation>;

/** As much of a task as a list needs. It is for showing: whatever decides reads the task itself. */
export const LibraryRow = TaskSummary.pick({
  id: true,
  title: true,
  category: true,
  tags: true,
  author: true,
  difficulty: true,
  env: true,
  status: true,
  lacks: true,
  problems: true,
}).extend({
  state: StatePin.omit({ digest: true }).optional(),
  stale: z.array(Staleness),
  operations: z.array(Operation),
  /** The mean of its trials' partial scores, if its checks are weighted. */
  score: z.number().optional(),
  ...Standing.pick({ approvedBy: true, changesRequestedBy: true }).shape,
});
export type LibraryRow = z.infer<typeof LibraryRow>;

/** A task that cannot be read is listed as broken, whatever its status. */
export const shownStatusOf = (task: Pick<LibraryRow, 'problems' | 'status'>): TaskStatus | 'broken' =>
  task.problems.length > 0 ? 'broken' : task.status;

export const Facet = z.enum(['env', 'state', 'status', 'tag', 'author', 'difficulty', 'operation', 'stale']);
export type Facet = z.infer<typeof Facet>;

/** Stands for a task that has no value of a facet, such as no state. */
const NONE = '(none)';

interface FacetOfRows {
  label: string;
  of(row: LibraryRow): readonly string[];
  /** All of its values in their order, where they are fixed. */
  values?: readonly string[];
}

export const FACETS: Record<Facet, FacetOfRows> = {
  env: { label: 'Environment', of: ({ env }) => [env ?? NONE] },
  state: { label: 'State', of: ({ state }) => [state?.name ?? NONE] },
  status: { label: 'Status', of: (row) => [shownStatusOf(row)], values: [...TaskStatus.options, 'broken'] },
  tag: { label: 'Tag', of: ({ tags }) => (tags.length > 0 ? tags : [NONE]) },
  author: { label: 'Author', of: ({ author }) => [author || NONE] },
  difficulty: { label: 'Difficulty', of: ({ difficulty }) => [difficulty], values: Difficulty.options },
  operation: {
    label: 'Operation',
    of: ({ operations }) => (operations.length > 0 ? operations : [NONE]),
    values: [...Operation.options, NONE],
  },
  stale: { label: 'Stale', of: ({ stale }) => stale, values: Staleness.options },
};

/** A task must have one of the values given for each facet. */
export const Filter = z.partialRecord(Facet, z.array(z.string()));
export type Filter = z.infer<typeof Filter>;

export function matcherOf(filter: Filter): (row: LibraryRow) => boolean {
  const tests = Facet.options.flatMap((facet) => {
    const wanted = new Set(filter[facet]);
    if (wanted.size === 0) return [];
    return (row: LibraryRow) => FACETS[facet].of(row).some((value) => wanted.has(value));
  });
  return (row) => tests.every((test) => test(row));
}

export interface Tally {
  value: string;
  tasks: number;
}

/** How many tasks have each value: fixed values in their order, and others with the commonest first. */
export function tally(rows: readonly LibraryRow[], facet: Facet): Tally[] {
  const { of, values } = FACETS[facet];
  const amounts = new Map(values?.map((value) => [value, 0]));
  for (const row of rows) for (const value of of(row)) amounts.set(value, (amounts.get(value) ?? 0) + 1);
  const tallies = Array.from(amounts, ([value, tasks]) => ({ value, tasks }));
  return values ? tallies : tallies.sort((a, b) => b.tasks - a.tasks || a.value.localeCompare(b.value));
}

export const scoreOfLibrary = (rows: readonly LibraryRow[]): PartialScores | undefined =>
  partialScoresOf(rows.flatMap(({ score }) => score ?? []));

/** What an overview counts. */
export const OVERVIEW_FACETS = ['env', 'operation', 'difficulty', 'status', 'stale'] as const;

export const labelOf = (facet: Facet, value: string): string =>
  facet === 'stale' ? STALENESS[value as Staleness] : value;
