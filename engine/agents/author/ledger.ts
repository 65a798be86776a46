import { z } from 'zod';
import { Measure, SkippedTask } from '#shared/author.ts';
import { addUsage, NO_USAGE, Usage } from '#shared/chat.ts';
import { TaskwrightError } from '#shared/errors.ts';
import { Report } from '#shared/report.ts';
import { sha256 } from '../../support/hash.ts';
import { isRunning } from '../../support/processes.ts';
import { readLocal, writeLocal } from '../../workspace/local-files.ts';
import { withLock } from '../../workspace/lock.ts';
import type { Scratch } from '../../workspace/scratch.ts';

/** How far one of the tasks has come. What the task's own files show is not repeated here. */
const Entry = z.object({
  id: z.string().optional(),
  /** The task has been made, so if it is gone, a person removed it. */
  made: z.boolean().default(false),
  /** The last valid version. */
  valid: z.object({ revision: z.string(), report: Report, measure: Measure.optional() }).optional(),
  measures: z.array(Measure).default([]),
  rounds: z.int().default(0),
  /** Since the last valid version. */
  repairs: z.int().default(0),
  /** Why it was given up before any version was valid. */
  failure: z.string().optional(),
  skipped: SkippedTask.optional(),
  writing: Usage.default(NO_USAGE),
  trials: Usage.default(NO_USAGE),
});
export type Entry = z.infer<typeof Entry>;

const Contents = z.object({
  /** The process that is at work on it. */
  runner: z.string().optional(),
  /** What the agent said once it had explored the state. */
  findings: z.string().optional(),
  entries: z.array(Entry),
});

export const spendOf = ({ writing, trials }: Entry): Usage => addUsage(writing, trials);

/** All that a commission needs to go on after a kill. It is saved after every step and every request. */
export class Ledger implements Disposable {
  findings: string | undefined;
  readonly #entries: Entry[];
  readonly #scratch: Scratch;
  readonly #path: string;

  private constructor(scratch: Scratch, path: string) {
    const { runner, findings, entries } = readLocal(path, Contents) ?? { entries: [] };
    if (runner && isRunning(runner)) {
      throw new TaskwrightError(
        'conflict',
        `Process ${runner.split('-')[0]} is already writing these tasks. Wait for it, or stop it.`,
      );
    }
    this.findings = findings;
    this.#entries = entries;
    this.#scratch = scratch;
    this.#path = path;
    this.save();
  }

  /** The same `key` finds the same ledger again. */
  static claim(scratch: Scratch, key: unknown): Promise<Ledger> {
    const path = scratch.path('author', `${sha256(JSON.stringify(key)).slice(0, 16)}.json`);
    return withLock(scratch, () => new Ledger(scratch, path));
  }

  get spend(): Usage {
    return this.#entries.map(spendOf).reduce(addUsage, NO_USAGE);
  }

  entry(index: number): Entry {
    this.#entries[index] ??= Entry.parse({});
    return this.#entries[index];
  }

  save(): void {
    this.#write(this.#scratch.identity);
  }

  [Symbol.dispose](): void {
    this.#write(undefined);
  }

  #write(runner: string | undefined): void {
    writeLocal(this.#scratch, this.#path, { runner, findings: this.findings, entries: this.#entries });
  }
}
