import { readdirSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { z } from 'zod';
import { TaskwrightError } from '#shared/errors.ts';
import { PlanOptions } from '#shared/plan.ts';
import { Batch, type Trial } from '#shared/trial.ts';
import { isRunning } from '../support/processes.ts';
import { ifPresent } from '../support/system-errors.ts';
import { readLocal, writeLocal } from '../workspace/local-files.ts';
import type { Scratch } from '../workspace/scratch.ts';

const Plan = Batch.pick({ id: true, at: true, models: true, k: true }).extend({
  tasks: z.array(z.string()),
  parallel: z.int(),
  beside: PlanOptions.optional(),
  /** The process that runs it, or did when it was killed. */
  owner: z.string().optional(),
});
/** What a batch was asked to do. What it has done is read from its trials, so no kill can part the two. */
export type Plan = z.infer<typeof Plan>;

/** One of a batch's trials that is still to be had. `earlier` broke, or was stopped before its grade. */
export interface Slot {
  model: string;
  run: number;
  earlier?: Trial;
}

/** One task's unfinished batches, on this machine. */
export class Plans {
  readonly #scratch: Scratch;
  readonly #task: string;
  readonly #folder: string;

  constructor(scratch: Scratch, task: string) {
    this.#scratch = scratch;
    this.#task = task;
    this.#folder = scratch.path('trials', task, 'batches');
  }

  list(): Plan[] {
    return (ifPresent(() => readdirSync(this.#folder)) ?? [])
      .filter((name) => name.endsWith('.json'))
      .sort()
      .flatMap((name) => readLocal(join(this.#folder, name), Plan) ?? []);
  }

  /** Refuses one that is running. */
  idle(id: string): Plan {
    const plan = this.list().find((candidate) => candidate.id === id);
    if (plan) return expectIdle(plan);
    throw new TaskwrightError(
      'not-found',
      `The task "${this.#task}" has no unfinished batch "${id}". Start new trials.`,
    );
  }

  save(plan: Plan): void {
    writeLocal(this.#scratch, join(this.#folder, `${plan.id}.json`), plan);
  }

  forget({ id }: Plan): void {
    rmSync(join(this.#folder, `${id}.json`), { force: true });
  }
}

export const isUnderWay = ({ owner }: Plan): boolean => owner !== undefined && isRunning(owner);

export function expectIdle(plan: Plan): Plan {
  if (!isUnderWay(plan)) return plan;
  throw new TaskwrightError(
    'conflict',
    `The batch ${plan.id} is still running. Wait for it, or stop it first.`,
  );
}

/** The batch's trials, without those of an instruction or a state that has changed since. */
export const trialsOf = (plan: Plan, question: string, trials: Trial[]): Trial[] =>
  trials.filter((trial) => trial.batch === plan.id && trial.question === question);

/** Run by run, so that the models advance together. `had` is from `trialsOf`. */
export function slotsLeft({ models, k }: Plan, had: Trial[]): Slot[] {
  const bySlot = new Map(had.map((trial) => [`${trial.run} ${trial.model}`, trial]));
  return Array.from({ length: k }, (_, index) => index + 1)
    .flatMap((run) => models.map((model) => ({ model, run, earlier: bySlot.get(`${run} ${model}`) })))
    .filter(({ earlier }) => !earlier?.grade);
}
