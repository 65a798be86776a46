import { z } from 'zod';
import { Budget } from './budget.ts';
import { Usage } from './chat.ts';
import { StateRef } from './state.ts';
import { Difficulty, TaskStatus } from './task.ts';

/** What the agent is to write with no expert beside it. */
export const Commission = z.object({
  state: StateRef,
  topic: z.string().trim().min(1, 'The topic is empty. Say what the tasks should be about.'),
  count: z.int().min(1).max(1000).default(1),
  model: z.string().trim().min(1, 'Name the model that is to write.'),
  /** The model whose pass rate is aimed at. By default, the one that writes. */
  solver: z.string().trim().min(1, 'Name the solver, or leave it out.').optional(),
  target: Difficulty.default('medium'),
  k: z.int().min(1).max(100).default(4),
  /** How often a task may be evolved. */
  rounds: z.int().min(0).max(100).default(3),
  /** Turns are for each step. Tokens and dollars are for all of the work, trials included. */
  budget: Budget.partial().default({}),
});
export type Commission = z.infer<typeof Commission>;

/** The trials of one valid version. */
export const Measure = z.object({ passed: z.int(), failed: z.int(), errors: z.int() });
export type Measure = z.infer<typeof Measure>;

/** `stopped` is by the budget, and can go on. `edited` is by a person, whose draft it now is. */
const AuthorOutcome = z.enum(['reached', 'missed', 'invalid', 'stopped', 'edited']);
export type AuthorOutcome = z.infer<typeof AuthorOutcome>;

export const AuthoredTask = z.object({
  id: z.string(),
  path: z.string(),
  status: TaskStatus,
  outcome: AuthorOutcome,
  message: z.string(),
  /** Of the task as it is. Null if that was not measured. */
  passRate: z.number().nullable(),
  /** No solver has passed it, so a person should see whether it is fair. */
  needsFairnessLook: z.boolean(),
  /** For each valid version, oldest first. */
  measures: z.array(Measure),
  spend: Usage,
});
export type AuthoredTask = z.infer<typeof AuthoredTask>;

/** One of the tasks asked for, of which nothing was kept. */
export const SkippedTask = z.object({
  cause: z.enum(['duplicate', 'empty', 'budget', 'removed']),
  message: z.string(),
  duplicateOf: z.string().optional(),
});
export type SkippedTask = z.infer<typeof SkippedTask>;

export const Authored = z.object({
  tasks: z.array(AuthoredTask),
  skipped: z.array(SkippedTask),
  spend: Usage,
});
export type Authored = z.infer<typeof Authored>;
