import { z } from 'zod';
import { Call, Step } from '../calls.ts';
import { TaskId } from '../names.ts';
import { Overlay } from '../overlay.ts';
import { Snippet } from '../snippet.ts';
import { VerifierRun } from '../verdict.ts';
import { FaultRef } from '../waiver.ts';
import { forAnyone, jobOf } from './operation.ts';

/** Texts, by their names in the task's folder. */
const Files = z.record(z.string(), z.string());

const AsIf = z.object({ task: TaskId, asIf: Overlay.optional() });

export const verifier = {
  /** For each list of steps: a fresh sandbox, a replay, and the verifier's verdict. */
  run: forAnyone
    .input(
      AsIf.extend({
        attempts: z.array(z.array(Step)).min(1),
        timeoutSeconds: z.number().positive().optional(),
      }),
    )
    .output(jobOf(z.object({ results: z.array(VerifierRun.extend({ failedCalls: z.array(Call) })) }))),
  /** Writes nothing: the caller saves or proposes the files. A warning names a step that failed. */
  draft: forAnyone.input(AsIf).output(
    jobOf(
      z.object({
        files: Files,
        warnings: z.array(z.string()),
        /** Whether the task's verifier began as a draft. If not, these files keep nothing of it. */
        redrafted: z.boolean(),
      }),
    ),
  ),
  /** Adds the drafted checks that catch a group of survivors in the latest report. Writes nothing. */
  addCheck: forAnyone.input(AsIf.extend({ fault: FaultRef })).output(jobOf(z.object({ files: Files }))),
  snippets: forAnyone.input(z.object({ task: TaskId })).output(z.array(Snippet)),
  /** A verifier to start from. */
  template: forAnyone.input(z.object({ task: TaskId })).output(z.string()),
};

export const script = {
  /** Runs a solution script in a fresh sandbox. Writes nothing: the caller keeps the steps. */
  run: forAnyone.input(AsIf.extend({ source: z.string() })).output(
    jobOf(
      z.object({
        steps: z.array(Step),
        output: z.string(),
        error: z.object({ message: z.string(), line: z.int().optional() }).optional(),
      }),
    ),
  ),
  /** A script to start from. */
  template: forAnyone.input(z.object({ task: TaskId })).output(z.string()),
};
