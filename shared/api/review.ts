import { z } from 'zod';
import { TaskId } from '../names.ts';
import {
  Decision,
  Dossier,
  NewComment,
  PlacedComment,
  ReviewDraft,
  ReviewPolicy,
  SolutionEffect,
} from '../review.ts';
import { SandboxInfo } from '../sandbox.ts';
import { Task } from '../task.ts';
import { Trial } from '../trial.ts';
import { VerifierRun } from '../verdict.ts';
import { forAnyone, forPeople, jobOf } from './operation.ts';

const Which = z.object({ task: TaskId });

/** Left out, the reviewer is the caller. */
const Who = Which.extend({ reviewer: z.string().trim().min(1, 'Give the reviewer a name.').optional() });

/** What the reviewer did in their sandbox, and their final reply. */
const Try = Who.extend({ sandbox: z.string(), answer: z.string().optional() });

export const review = {
  policy: forAnyone.output(ReviewPolicy),
  setPolicy: forPeople.input(ReviewPolicy).output(z.void()),
  dossier: forPeople.input(Who).output(Dossier),
  /** Replays the solution. */
  effect: forPeople.input(Which).output(jobOf(SolutionEffect)),
  /** Those of each reviewer's latest review. */
  comments: forAnyone.input(Which).output(z.array(PlacedComment)),
  /** A sandbox of the reviewer's own, apart from the author's. */
  sandbox: forPeople.input(Which).output(SandboxInfo),
  /** The verifier's verdict on a copy of the sandbox. Keeps nothing. */
  judge: forPeople.input(Try).output(jobOf(VerifierRun)),
  /** Attaches the sandbox as a `wrong` example. Refuses one that the verifier rejects. */
  attachBreak: forPeople.input(Try.extend({ note: z.string().trim().min(1) })).output(jobOf(Task)),
  /** Grades the sandbox and keeps it as the reviewer's one blind try. */
  solveBlind: forPeople.input(Try).output(jobOf(Trial)),
  /** The caller's unsent review, as `keepDraft` left it. */
  draft: forPeople.input(Which).output(ReviewDraft.optional()),
  keepDraft: forPeople.input(Which.extend({ draft: ReviewDraft })).output(z.void()),
  submit: forPeople
    .input(
      Who.extend({
        /** What the reviewer has read. If the task has changed since, that is a `conflict`. */
        digest: z.string().optional(),
        decision: Decision,
        note: z.string().optional(),
        checked: z.array(z.string()).default([]),
        comments: z.array(NewComment).default([]),
      }),
    )
    .output(Task),
  /**
   * Writes the reviewer's latest review, with their breaks and blind try, as one file for `exchange.import`.
   * Without `task`, the file holds all of their reviews that are not stale.
   */
  send: forPeople
    .input(Who.extend({ task: TaskId.optional(), to: z.string().min(1) }))
    .output(z.object({ path: z.string(), tasks: z.array(z.string()) })),
};
