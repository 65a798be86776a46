import { z } from 'zod';
import { Arguments, Tool, ToolResult } from '../calls.ts';
import { TaskId } from '../names.ts';
import { PlanOptions } from '../plan.ts';
import { Task } from '../task.ts';
import { BatchOutcome, FailureMode, SolverBrief, Trial, TrialDetail, TrialOverview } from '../trial.ts';
import { forAnyone, forPeople, jobOf } from './operation.ts';

const Which = z.object({ task: TaskId });
const WhichTrial = Which.extend({ trial: z.string() });
/** Lets solvers call a live server's tools that are not read-only. It is never remembered. */
const AllowWrites = z.boolean().optional();

export const trial = {
  /** Runs k trials of each task for each model. What has ended is kept if the rest is cancelled. */
  run: forPeople
    .input(
      z.object({
        tasks: z.array(TaskId).min(1),
        models: z.array(z.string().trim().min(1)).min(1),
        k: z.int().min(1).max(10_000).default(4),
        /** How many run at once. */
        parallel: z.int().min(1).max(64).optional(),
        /** Goes on with the latest unfinished batch of these tasks, models and k, if there is one. */
        resume: z.boolean().default(false),
        /** For the tasks whose solution is a plan. */
        beside: PlanOptions.optional(),
        allowWrites: AllowWrites,
      }),
    )
    .output(jobOf(BatchOutcome)),
  /** Runs what is left of an unfinished batch for one task. */
  resume: forPeople
    .input(Which.extend({ batch: z.string(), allowWrites: AllowWrites }))
    .output(jobOf(BatchOutcome)),
  /** Forgets what is left of an unfinished batch. Its trials stay. */
  abandon: forPeople.input(Which.extend({ batch: z.string() })).output(z.void()),
  overview: forAnyone.input(Which).output(TrialOverview),
  /** Also of a trial that is under way. */
  show: forAnyone.input(WhichTrial).output(TrialDetail),
  brief: forAnyone.input(Which).output(SolverBrief),
  /** Judges the stale trials' end states with the verifier as it is now. Needs no model. */
  regrade: forAnyone.input(Which).output(jobOf(z.object({ regraded: z.int(), flipped: z.array(Trial) }))),
  label: forPeople
    .input(WhichTrial.extend({ mode: FailureMode, reason: z.string().default('') }))
    .output(Trial),
  /** Asks the configured model about the failures that have no label. */
  labelFailures: forPeople.input(Which).output(jobOf(z.object({ labelled: z.int() }))),
  /** Makes a trial the task's solution, or one of its examples. The note is the trial's name by default. */
  keep: forPeople
    .input(
      WhichTrial.extend({
        as: z.enum(['solution', 'valid', 'wrong']),
        note: z.string().trim().min(1).optional(),
      }),
    )
    .output(jobOf(Task)),
  remove: forPeople.input(WhichTrial).output(z.void()),
};

const Session = z.object({ session: z.string() });

/** A trial whose solver is outside Taskwright. Nothing here tells it the verdict. */
export const solver = {
  begin: forAnyone
    .input(Which)
    .output(Session.extend({ system: z.string(), prompt: z.string(), tools: z.array(Tool) })),
  call: forAnyone.input(Session.extend({ tool: z.string(), arguments: Arguments })).output(ToolResult),
  /** Grades and records the trial, under the caller's name. One that did nothing at all is not recorded. */
  finish: forAnyone
    .input(Session.extend({ answer: z.string().optional() }))
    .output(z.object({ trial: z.string().optional() })),
};
