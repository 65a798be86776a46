import { randomUUID } from 'node:crypto';
import { existsSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { z } from 'zod';
import { Call } from '#shared/calls.ts';
import { Message } from '#shared/chat.ts';
import { InlineDiff } from '#shared/diff.ts';
import { TaskwrightError } from '#shared/errors.ts';
import { ReferenceRun } from '#shared/plan.ts';
import { Trial } from '#shared/trial.ts';
import type { Work } from '../agents/solver/session.ts';
import { parseJson, toJson } from '../support/json.ts';
import { byCodeUnit } from '../support/paths.ts';
import { readEach } from '../support/read-each.ts';
import { readTyped } from '../support/text.ts';
import type { Write } from '../workspace/journal.ts';
import { TASKS } from '../workspace/layout.ts';
import { readLocal, writeLocal } from '../workspace/local-files.ts';
import type { Workspace } from '../workspace/workspace.ts';

const FOLDER = 'trials';

export const End = z.object({
  diff: InlineDiff,
  answer: z.string().optional(),
  reference: ReferenceRun.optional(),
});
export type End = z.infer<typeof End>;

/** With no results: they are large, and mostly repeat the state. */
const SharedCalls = z.array(
  Call.pick({ tool: true, arguments: true, name: true, readOnly: true }).extend({ failed: z.boolean() }),
);

const Transcript = z.object({ messages: z.array(Message), results: z.array(z.string()) });

/** Sorts by time, and never meets a colleague's in a merge. */
export const newId = (): string =>
  `${new Date().toISOString().slice(0, 19).replace(/[-:]/g, '').replace('T', '-')}-${randomUUID().slice(0, 8)}`;

/** One task's trials. Summaries lie beside the task and end states among the objects. Transcripts stay local. */
export class TrialStore {
  readonly #workspace: Workspace;
  readonly #task: string;

  constructor(workspace: Workspace, task: string) {
    this.#workspace = workspace;
    this.#task = task;
  }

  /** Oldest first. A file that cannot be read is left out, and left alone. */
  list(taskPath = this.#workspace.tasks.pathOf(this.#task)): { trials: Trial[]; problems: string[] } {
    const { read: trials, problems } = readEach(join(taskPath, FOLDER), (name) => {
      const id = name.replace(/\.json$/, '');
      return id === name ? undefined : (this.#find(id, taskPath) ?? this.get(id));
    });
    return { trials: trials.sort((a, b) => byCodeUnit(a.at, b.at) || a.run - b.run), problems };
  }

  get(id: string): Trial {
    const trial = this.#find(id);
    if (trial) return trial;
    throw new TaskwrightError(
      'not-found',
      `The task "${this.#task}" has no trial "${id}". "taskwright trials ${this.#task}" lists them.`,
    );
  }

  /** Stores what a solver left, and returns the objects that its summary must name. */
  keepWork(id: string, { messages, end }: Pick<Work, 'messages' | 'end'>): Pick<Trial, 'end' | 'calls'> {
    const results = end?.calls.map(({ result }) => result.text) ?? [];
    writeLocal(this.#workspace.scratch, this.#transcriptPath(id), { messages, results });
    if (!end) return {};
    const calls = end.calls.map((call) => ({ ...call, failed: call.result.failed }));
    return { end: this.#put(End.parse(end)), calls: this.#put(SharedCalls.parse(calls)) };
  }

  /** `replaced` is the trial that stood in its place in the batch. */
  async add(trial: Trial, replaced?: string): Promise<void> {
    const removal = replaced && replaced !== trial.id ? [{ path: this.#path(replaced), content: null }] : [];
    await this.#workspace.journal.commit(() =>
      this.#workspace.tasks.exists(this.#task) ? [this.#write(trial), ...removal] : [],
    );
    if (replaced && removal.length > 0) rmSync(this.#transcriptPath(replaced), { force: true });
  }

  /** Changes a trial as it is under the lock, so that a label and a grade never undo each other. */
  async update(id: string, change: (trial: Trial) => Trial): Promise<Trial | undefined> {
    let changed: Trial | undefined;
    await this.#workspace.journal.commit(() => {
      const trial = this.#find(id);
      changed = trial && change(trial);
      return changed ? [this.#write(changed)] : [];
    });
    return changed;
  }

  async remove(id: string): Promise<void> {
    this.get(id);
    await this.#workspace.journal.commit(() => [{ path: this.#path(id), content: null }]);
    rmSync(this.#transcriptPath(id), { force: true });
  }

  messages(trial: Trial): Message[] | undefined {
    return readLocal(this.#transcriptPath(trial.id), Transcript)?.messages;
  }

  end(trial: Trial): End {
    return this.#read(trial, trial.end, End);
  }

  /** Their results are empty, unless the transcript is on this machine. */
  calls(trial: Trial): Call[] {
    const results = readLocal(this.#transcriptPath(trial.id), Transcript)?.results ?? [];
    return this.#read(trial, trial.calls, SharedCalls).map(({ failed, ...call }, index) => ({
      ...call,
      id: index + 1,
      actor: { kind: 'agent', name: trial.model },
      result: { failed, text: results[index] ?? '', media: [] },
      durationMs: 0,
    }));
  }

  #find(id: string, taskPath = this.#workspace.tasks.pathOf(this.#task)): Trial | undefined {
    if (!Trial.shape.id.safeParse(id).success) return undefined;
    const path = this.#path(id);
    const file = join(taskPath, FOLDER, `${id}.json`);
    // The file's name is what finds it again, also in a copy.
    return existsSync(file) ? { ...parse(readTyped(file), path, Trial), id } : undefined;
  }

  #write(trial: Trial): Write {
    return { path: this.#path(trial.id), content: toJson(Trial.parse(trial)) };
  }

  #put(value: unknown): string {
    using folder = this.#workspace.scratch.temporary('trial');
    const staging = this.#workspace.objects.layer(folder.path);
    const { hash } = staging.put(Buffer.from(JSON.stringify(value)));
    staging.promote(hash);
    return hash;
  }

  #read<T>(trial: Trial, hash: string | undefined, schema: z.ZodType<T>): T {
    if (hash) return parse(this.#workspace.objects.read(hash).toString(), `The object ${hash}`, schema);
    const cause =
      trial.reported && trial.ending !== 'broken'
        ? 'was imported without being replayed. Import it again once its task has a state.'
        : 'broke, and left no end state. Run it again.';
    throw new TaskwrightError('bad-input', `The trial ${trial.id} ${cause}`);
  }

  #path(id: string): string {
    return `${TASKS}/${this.#task}/${FOLDER}/${id}.json`;
  }

  #transcriptPath(id: string): string {
    return this.#workspace.scratch.path(FOLDER, this.#task, 'transcripts', `${id}.json`);
  }
}

const parse = <T>(text: string, name: string, schema: z.ZodType<T>): T =>
  parseJson(text, name, schema, 'Restore it from git, or delete it.');
