import { z } from 'zod';
import { Actor } from './actor.ts';
import { addUsage, Message, Usage } from './chat.ts';
import { JudgeCost, LiveScores, Marks, PartialScores } from './grading.ts';
import { Distractors, ReferenceRun, TrialReference } from './plan.ts';
import { ServerVersion } from './sandbox.ts';
import { Hash, StatePin } from './state.ts';
import { Difficulty } from './task.ts';
import { Check, Verdict } from './verdict.ts';

/** LiveMCP-101's seven ways to fail. */
export const FailureMode = z.enum([
  'ignored-requirement',
  'overconfident-self-solving',
  'unproductive-thinking',
  'wrong-tool',
  'syntactic-error',
  'semantic-error',
  'output-parsing-error',
]);
export type FailureMode = z.infer<typeof FailureMode>;

export const FailureLabel = z.object({
  mode: FailureMode,
  by: z.enum(['rule', 'model', 'person']),
  /** The model's or the person's name. */
  name: z.string().optional(),
  reason: z.string(),
});
export type FailureLabel = z.infer<typeof FailureLabel>;

/** One verifier's verdict on a trial's end state. */
export const Grade = z.object({
  /** Names the verifier and its side files. */
  verifier: Hash,
  verdict: Verdict,
  checks: z.array(Check),
  ...Marks.shape,
  /** Why the verdict is `error`. */
  error: z.string().optional(),
  /** The verifier's last lines, if it failed and named no check that did. */
  printed: z.string().optional(),
});
export type Grade = z.infer<typeof Grade>;

/** How the solver came to stop. `broken` is the endpoint's or the sandbox's fault, and never the solver's. */
export const TrialEnding = z.enum([
  'answered',
  'silent',
  'turn-limit',
  'time-limit',
  'output-limit',
  'context-limit',
  'left',
  'broken',
]);
export type TrialEnding = z.infer<typeof TrialEnding>;

/** One attempt by a solver, as it is kept beside the task. */
export const Trial = z.object({
  id: z.string().regex(/^[\w-]+$/),
  /** The batch that it was started in, and which of that batch's k runs it belongs to, from 1. */
  batch: z.string(),
  run: z.int().positive(),
  /** The model, or the name that an outside solver gave. */
  model: z.string(),
  at: z.string(),
  by: Actor,
  /** The task's digest when it was tried. */
  digest: Hash,
  /** Names the instruction and the state: all that the solver's work depends on. */
  question: Hash,
  /** An imported trial has none, if its task had none here. */
  state: StatePin.optional(),
  servers: z.array(ServerVersion),
  /** Only where the task's solution is a plan. */
  reference: TrialReference.optional(),
  distractors: Distractors.optional(),
  ending: TrialEnding,
  /** What broke, if the ending is `broken`, or why it has no grade yet. */
  error: z.string().optional(),
  turns: z.int(),
  toolCalls: z.int(),
  /** Unknown for an outside solver. */
  usage: Usage.optional(),
  /** Used by the tries that broke before this one. It was paid for, but says nothing about the solver. */
  wasted: Usage.optional(),
  durationMs: z.number(),
  /** The object that holds its end state. A broken trial has none. */
  end: Hash.optional(),
  /** The object that holds the calls that led there, without their results. */
  calls: Hash.optional(),
  /** The latest grade, and the one before it if the verdict has flipped. */
  grade: Grade.optional(),
  flippedFrom: Grade.optional(),
  /** For an imported trial, the verdict of the harness that ran it. It counts until there is a grade of ours. */
  reported: z.object({ by: z.string(), verdict: Verdict, output: z.string().optional() }).optional(),
  label: FailureLabel.optional(),
  /** A reviewer's try before they saw the solution. It says nothing of how hard the task is for a model. */
  blind: z.boolean().optional(),
  /** It was kept as the solution, and so cannot confirm it. */
  becameSolution: z.boolean().optional(),
});
export type Trial = z.infer<typeof Trial>;

export const verdictOf = (trial: Trial): Verdict => (trial.grade ?? trial.reported)?.verdict ?? 'error';

/** Whose verdict an imported trial shows, and whether ours differs. */
export function describeReported({ grade, reported }: Trial): string | undefined {
  if (!reported) return undefined;
  if (!grade) return `${reported.by}'s verdict`;
  return grade.verdict === reported.verdict
    ? `${reported.by} agrees`
    : `${reported.by} said ${reported.verdict}`;
}

/** All that was paid for to get a trial. */
export const paidFor = ({ usage, wasted }: Pick<Trial, 'usage' | 'wasted'>): Usage | undefined =>
  usage && wasted ? addUsage(usage, wasted) : (usage ?? wasted);

/** MCPMark's figures, as fractions. Null where no trial has a verdict. Errors count in none of them. */
export const Scores = z.object({
  'pass@1': z.number().nullable(),
  /** The population standard deviation of the runs' pass rates. */
  spread: z.number().nullable(),
  'pass@k': z.number().nullable(),
  'pass^k': z.number().nullable(),
  /** Wilson's 95% interval for the chance that one trial passes. */
  interval: z.tuple([z.number(), z.number()]),
  k: z.int(),
  passed: z.int(),
  failed: z.int(),
  errors: z.int(),
  /** Only where a task's checks are weighted. */
  score: PartialScores.optional(),
  /** Only where a task has a reference. */
  live: LiveScores.optional(),
  /** The models that judged any of the trials, and what that cost. */
  judged: z.array(JudgeCost).optional(),
  /** For one trial. */
  mean: z.object({
    turns: z.number(),
    toolCalls: z.number(),
    tokens: z.number().optional(),
    cost: z.number().optional(),
    durationMs: z.number(),
  }),
  /** Of all trials, errors, broken tries and a judge's calls too, in dollars. Unknown without a price. */
  cost: z.number().optional(),
});
export type Scores = z.infer<typeof Scores>;

/** Has only the difficulties of which a live task was tried. */
export const ByDifficulty = z.partialRecord(Difficulty, LiveScores);
export type ByDifficulty = z.infer<typeof ByDifficulty>;

export const ModelScores = Scores.extend({ model: z.string(), byDifficulty: ByDifficulty.optional() });
export type ModelScores = z.infer<typeof ModelScores>;

/** How a batch went: in all, for each model, and for each task. */
export const BatchOutcome = Scores.extend({
  batch: z.string(),
  byDifficulty: ByDifficulty.optional(),
  models: z.array(ModelScores),
  tasks: z.array(Scores.extend({ id: z.string(), trials: z.array(Trial) })),
});
export type BatchOutcome = z.infer<typeof BatchOutcome>;

/** The trials of one wording of the task on one state. */
export const Round = z.object({
  question: Hash,
  /** The first revision that asked it, if one did. */
  revision: z.object({ number: z.int(), reason: z.string() }).optional(),
  current: z.boolean(),
  overall: Scores,
  models: z.array(ModelScores),
});
export type Round = z.infer<typeof Round>;

export const TrialFlag = z.object({
  kind: z.enum(['everyone-passes', 'agreed-but-rejected']),
  message: z.string(),
  trials: z.array(z.string()),
});
export type TrialFlag = z.infer<typeof TrialFlag>;

/** A trial that is under way in this engine. */
export const LiveTrial = Trial.pick({ id: true, batch: true, run: true, model: true, turns: true }).extend({
  /** Such as the tool that it has just called, or what it waits for. */
  doing: z.string(),
});
export type LiveTrial = z.infer<typeof LiveTrial>;

/** Trials that were asked for together, and are not all done. */
export const Batch = z.object({
  id: z.string(),
  at: z.string(),
  models: z.array(z.string()),
  k: z.int(),
  /** Not yet run, or broken. */
  left: z.int(),
  running: z.boolean(),
});
export type Batch = z.infer<typeof Batch>;

/** All that is known of how hard a task is. */
export const TrialOverview = z.object({
  /** Oldest first, as are the rounds. */
  trials: z.array(Trial),
  rounds: z.array(Round),
  /** About the current round. */
  flags: z.array(TrialFlag),
  live: z.array(LiveTrial),
  unfinished: z.array(Batch),
  /** The trials that wait to be regraded, because the verifier has changed since. */
  stale: z.array(z.string()),
  /** Trial files that cannot be read, and why. */
  problems: z.array(z.string()),
});
export type TrialOverview = z.infer<typeof TrialOverview>;

export const TrialDetail = z.object({
  trial: Trial,
  /** Transcripts stay on the machine that made them, so a colleague's trial has none. */
  messages: z.array(Message).optional(),
  answer: z.string().optional(),
  reference: ReferenceRun.optional(),
  /** Against the initial state. `patch` is the start of a unified diff, without its header. */
  changes: z.array(z.object({ summary: z.string(), patch: z.string().optional() })),
});
export type TrialDetail = z.infer<typeof TrialDetail>;

/** What a solver is told. Only `instruction` is exported, since a harness adds its own. */
export const SolverBrief = z.object({
  system: z.string(),
  before: z.string(),
  instruction: z.string(),
  after: z.string(),
});
export type SolverBrief = z.infer<typeof SolverBrief>;
