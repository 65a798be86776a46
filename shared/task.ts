import { z } from 'zod';
import { Actor } from './actor.ts';
import { Step } from './calls.ts';
import { Example } from './example.ts';
import { Checkpoints, JudgeChoice } from './grading.ts';
import { Report } from './report.ts';
import { Review } from './review.ts';
import { StatePin } from './state.ts';
import { Waiver } from './waiver.ts';

export const INSTRUCTION_FILE = 'description.md';
export const VERIFIER_FILE = 'verify.py';
/** A drafted verifier's side file, which the skeleton's `frozen` reads. */
export const EXPECTED_FILE = 'expected.json';
export const SOLUTION_FILE = 'solution.yaml';
export const SCRIPT_FILE = 'solve.py';
export const REQUIREMENTS_FILE = 'requirements.yaml';
export const RULES_FILE = 'rules.yaml';
export const BEHAVIOURS_FILE = 'behaviours.yaml';
export const CHECKPOINTS_FILE = 'checkpoints.yaml';
export const JUDGE_FILE = 'judge.yaml';
export const WAIVERS_FILE = 'waivers.yaml';
export const EXAMPLES_FOLDER = 'examples';

/** What the engine grades by, besides the verifier. */
export const GRADING_FILES = [CHECKPOINTS_FILE, JUDGE_FILE];

/** Whether one of a task's files stays in the studio. No harness gets it, and so no verifier sees it. */
export const isPrivateFile = (name: string): boolean =>
  [
    SOLUTION_FILE,
    SCRIPT_FILE,
    REQUIREMENTS_FILE,
    RULES_FILE,
    BEHAVIOURS_FILE,
    ...GRADING_FILES,
    WAIVERS_FILE,
    EXAMPLES_FOLDER,
  ].includes(name.split('/')[0] ?? '');

/** The file that says how a task is graded, if it has one. A model judge takes the place of a script. */
export const gradingFileOf = ({
  files,
}: {
  files: ReadonlyMap<string, unknown> | object;
}): string | undefined =>
  [JUDGE_FILE, VERIFIER_FILE].find((name) => (files instanceof Map ? files.has(name) : name in files));

export const Difficulty = z.enum(['easy', 'medium', 'hard']);
export type Difficulty = z.infer<typeof Difficulty>;

/** What describes a task without changing it: none of this is in the digest. */
export const TaskDetails = z.object({
  title: z.string().trim().min(1),
  category: z.string().trim().min(1),
  tags: z.array(z.string().trim().min(1)),
  author: z.string(),
  difficulty: Difficulty,
});
export type TaskDetails = z.infer<typeof TaskDetails>;

export const TaskStatus = z.enum(['draft', 'valid', 'approved']);
export type TaskStatus = z.infer<typeof TaskStatus>;

/** Where an imported task came from, and so where it is exported to. */
export const Origin = z.object({
  format: z.string(),
  /** From the root of what was imported. */
  path: z.string(),
  /** Its environment and its state's name there, which hold while it has no state here. */
  env: z.string(),
  state: z.string(),
  /** The digest of its files as they came, which tells whether it has been edited. */
  files: z.string().optional(),
  /** What its state became here. If a script of the task's made it, `script` is that script's digest. */
  captured: StatePin.extend({ script: z.string().optional() }).optional(),
});
export type Origin = z.infer<typeof Origin>;

/** Set by a move to another version of the state that changed what the solution reads. A person clears it. */
export const StaleAnswer = z.object({ from: StatePin, inputs: z.array(z.string()) });
export type StaleAnswer = z.infer<typeof StaleAnswer>;

export const TaskSummary = TaskDetails.extend({
  id: z.string(),
  path: z.string(),
  status: TaskStatus,
  digest: z.string(),
  createdAt: z.string().optional(),
  state: StatePin.optional(),
  /** Its state's environment, or else its origin's. */
  env: z.string().optional(),
  origin: Origin.optional(),
  staleAnswer: StaleAnswer.optional(),
  /** What it needs before it can be validated, such as "a solution". */
  lacks: z.array(z.string()),
  /** Files that cannot be read, and why. Such a task still opens, so that it can be mended. */
  problems: z.array(z.string()),
});
export type TaskSummary = z.infer<typeof TaskSummary>;

/** `text` is null for a file that is binary, or too large to edit. */
export const TaskFile = z.object({ hash: z.string(), size: z.int(), text: z.string().nullable() });
export type TaskFile = z.infer<typeof TaskFile>;

export const Task = TaskSummary.extend({
  /** Every file that the digest covers, by its path in the task's folder. */
  files: z.record(z.string(), TaskFile),
  /** The steps in the solution's file, if there is one that can be read. */
  solution: z.array(Step).optional(),
  examples: z.array(Example),
  waivers: z.array(Waiver),
  checkpoints: Checkpoints.optional(),
  judge: JudgeChoice.optional(),
  /** The latest report. It is stale unless it names the task's digest. */
  report: Report.optional(),
  /** Oldest first. One is stale unless it names the task's digest. */
  reviews: z.array(Review),
});
export type Task = z.infer<typeof Task>;

/** The hash that a write replaces, or null for a new file. If it is left out, anything is replaced. */
export const Replaces = z.string().nullable().optional();

/** New text for one of a task's files; null removes the file. */
export const FileWrite = z.object({ name: z.string(), text: z.string().nullable(), replaces: Replaces });
export type FileWrite = z.infer<typeof FileWrite>;

/** A task as it was at one moment. */
export const Revision = z.object({
  id: z.string(),
  /** Its place in the task's history, from 1. */
  number: z.int(),
  at: z.string(),
  by: Actor,
  reason: z.string(),
  digest: z.string(),
  instruction: z.string(),
  state: StatePin.optional(),
  /** The hash of each of its files. */
  files: z.record(z.string(), z.string()),
});
export type Revision = z.infer<typeof Revision>;

export const Stage = z.enum(['explore', 'evolve', 'solve', 'verify', 'trials', 'export']);
export type Stage = z.infer<typeof Stage>;
