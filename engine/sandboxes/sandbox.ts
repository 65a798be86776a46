import pLimit from 'p-limit';
import type { Actor } from '#shared/actor.ts';
import { type Call, type CallStep, isCallStep, type Step, stepsOf, type Tool } from '#shared/calls.ts';
import type { Writes } from '#shared/consent.ts';
import type { Diff } from '#shared/diff.ts';
import { TaskwrightError } from '#shared/errors.ts';
import type { ReferenceRun } from '#shared/plan.ts';
import type { Edit, ServerRecord, ServerVersion } from '#shared/sandbox.ts';
import type { Host, Instance, ServedApi, StartContext } from '../environments/environment.ts';
import { environmentOf } from '../environments/registry.ts';
import { diffSnapshots, type Snapshot } from '../environments/snapshot.ts';
import type { Extras } from '../plans/extras.ts';
import { type Job, quietJob } from '../support/job.ts';
import type { Room } from '../workspace/room.ts';
import type { TemporaryFolder } from '../workspace/scratch.ts';
import { fingerprintsOf } from './fingerprint.ts';
import { LazyReplay } from './lazy-replay.ts';
import { Recorder } from './recorder.ts';
import { Results } from './results.ts';

/** What a solver did: its calls, and perhaps a final answer. */
export interface Transcript {
  calls: readonly Call[];
  answer?: string;
  /** Where the right answer changes with time: the reference's run beside this attempt. */
  reference?: ReferenceRun;
}

/** What an attempt leaves for a verifier to judge. */
export interface EndState {
  snapshot: Snapshot;
  /** Run on the snapshot when a sandbox loads it. See `Instance.perform`. */
  statements?: readonly string[];
  transcript: Transcript;
  /** Only from a replay on an application. See `Application.writes`. */
  writes?: readonly string[];
}

export interface SandboxOptions extends Pick<StartContext, 'clockShiftSeconds'> {
  /** What the name of its folder begins with. */
  place?: string;
  /** Whether a call may change a live server. By default never: it fails, and in a replay throws `RefusedWrite`. */
  writes?: Writes;
}

/** A live, disposable copy of a state with its MCP servers attached. It does one thing at a time. */
export class Sandbox implements AsyncDisposable {
  readonly initial: Snapshot;
  readonly instance: Instance;
  readonly extras: Extras;
  /** Only for an application, which holds a loaded end state once this has caught up. */
  readonly lazy: LazyReplay | undefined;
  readonly #folder: TemporaryFolder;
  readonly #recorder: Recorder;
  readonly #room: Room;
  readonly #queue = pLimit(1);
  #transcript: { calls: Call[]; answer?: string } = { calls: [] };
  #latest: Snapshot | undefined;
  #disposed = false;

  private constructor(
    initial: Snapshot,
    instance: Instance,
    folder: TemporaryFolder,
    host: Host,
    writes: Writes,
  ) {
    this.#room = host.scratch.room;
    this.initial = initial;
    this.instance = instance;
    this.#recorder = new Recorder(initial, instance, host, writes);
    this.extras = this.#recorder.extras;
    this.#folder = folder;
    this.#latest = initial;
    this.lazy = instance.application && new LazyReplay(instance.application, (...all) => this.#redo(...all));
  }

  static async start(
    initial: Snapshot,
    { scratch, user }: Host,
    job: Job,
    { place = 'sandbox', writes = 'never', clockShiftSeconds }: SandboxOptions = {},
  ): Promise<Sandbox> {
    const folder = scratch.temporary(place);
    try {
      const instance = await environmentOf(initial.env).start(initial, {
        folder: folder.path,
        scratch,
        user,
        job,
        clockShiftSeconds,
      });
      return new Sandbox(initial, instance, folder, { scratch, user }, writes);
    } catch (error) {
      using _folder = folder;
      throw scratch.room.explain(error);
    }
  }

  get api(): ServedApi {
    if (this.instance.api) return this.instance.api;
    throw new TaskwrightError(
      'bad-input',
      `A ${this.initial.env} state is no service's twin, and has no HTTP API.`,
    );
  }

  get transcript(): Transcript {
    return this.#transcript;
  }

  get servers(): ServerVersion[] {
    const { servers, system } = this.instance;
    return [...servers, ...(system ? [system] : [])].map((server) => ({
      name: server.name,
      version: server.version,
      ...('reach' in server && { live: true }),
    }));
  }

  /** What was done here, as steps that do it again. */
  steps(answer = this.#transcript.answer): Step[] {
    return [...stepsOf(this.#transcript.calls, { answer }), ...(answer?.trim() ? [{ answer }] : [])];
  }

  /** The servers as a report names them. */
  async serverRecords(signal?: AbortSignal): Promise<ServerRecord[]> {
    const offered = await this.#inTurn(() => this.#recorder.toolbox.toolsByServer(signal));
    return this.servers.map((server, at) => {
      const tools = offered[at];
      return tools ? { ...server, tools: fingerprintsOf(tools, this.instance.variables) } : server;
    });
  }

  tools(signal?: AbortSignal): Promise<Tool[]> {
    return this.#inTurn(async () => this.extras.among(await this.#recorder.toolbox.tools(signal)));
  }

  call(step: CallStep, actor: Actor, signal: AbortSignal): Promise<Call> {
    return this.#inTurn(() => this.#call(step, actor, signal, { isNew: true }));
  }

  /** Runs every step, and goes on past a call that fails. */
  replay(steps: readonly Step[], actor: Actor, job: Job): Promise<Call[]> {
    return this.#inTurn(() => this.#replay(steps, actor, job));
  }

  /** Starts again from the initial state, and returns what the steps leave. */
  endOf(steps: readonly Step[], actor: Actor, job: Job): Promise<EndState> {
    return this.#inTurn(async () => {
      await this.#load({ snapshot: this.initial, transcript: { calls: [] } }, job);
      await this.#replay(steps, actor, job);
      return {
        snapshot: await this.#snapshot(job),
        transcript: this.#transcript,
        writes: this.instance.application?.writes(),
      };
    });
  }

  /** Makes the sandbox hold an end state, without going through its tools. */
  load(end: EndState, job?: Job): Promise<void> {
    return this.#inTurn(async () => {
      if (!this.lazy) return this.#load(end, job);
      this.#transcript = { ...end.transcript, calls: [...end.transcript.calls] };
      this.lazy.expect([...end.transcript.calls]);
    });
  }

  /** Loads an end state, and lets `work` have the instance to itself. What that does to it is no call. */
  inspect<T>(end: EndState, work: (instance: Instance) => Promise<T>): Promise<T> {
    return this.#inTurn(async () => {
      await this.#load(end);
      this.#latest = undefined;
      return work(this.instance);
    });
  }

  edit(edits: readonly Edit[], actor: Actor, job: Job): Promise<Call[]> {
    return this.#inTurn(async () => {
      const steps = environmentOf(this.initial.env).planEdits(await this.#snapshot(), edits);
      return this.#replay(steps, actor, job);
    });
  }

  /** What the sandbox holds now, however it came about. */
  snapshot(job?: Job): Promise<Snapshot> {
    return this.#inTurn(() => this.#snapshot(job));
  }

  /** What it held when last looked at, unless a call may have changed that. Cheap enough for browsing. */
  latest(): Promise<Snapshot> {
    return this.#inTurn(async () => this.#latest ?? this.#snapshot());
  }

  async diff(): Promise<Diff> {
    return diffSnapshots(this.initial, await this.snapshot());
  }

  reset(): Promise<void> {
    return this.#inTurn(() => this.#load({ snapshot: this.initial, transcript: { calls: [] } }));
  }

  [Symbol.asyncDispose](): Promise<void> {
    this.#disposed = true;
    this.#recorder.toolbox.closing.abort();
    return this.#queue(async () => {
      using _folder = this.#folder;
      await this.#recorder.toolbox.close();
      await this.instance.dispose();
    });
  }

  #inTurn<T>(work: () => Promise<T>): Promise<T> {
    return this.#queue(() => {
      if (this.#disposed)
        throw new TaskwrightError('not-found', 'That sandbox has been closed. Open it again.');
      return work().catch((error: unknown) => Promise.reject(this.#room.explain(error)));
    });
  }

  async #load({ snapshot, statements = [], transcript }: EndState, job?: Job): Promise<void> {
    this.#latest = undefined;
    await this.instance.load(snapshot, job);
    this.lazy?.noteFresh();
    if (statements.length === 0) this.#latest = snapshot;
    else if (this.instance.perform) await this.instance.perform(statements, job);
    else throw new TaskwrightError('bad-input', `A ${snapshot.env} state takes no statements. Give a diff.`);
    this.#recorder.results = new Results(this.initial);
    this.#transcript = { ...transcript, calls: [...transcript.calls] };
  }

  /** Runs an end state's calls again, and keeps its own record of them. */
  #redo(calls: readonly Call[], signal: AbortSignal): Promise<void> {
    return this.#inTurn(async () => {
      const transcript = this.#transcript;
      try {
        await this.#load({ snapshot: this.initial, transcript: { calls: [] } }, quietJob(signal));
        for (const call of calls) await this.#call(call, call.actor, signal);
      } finally {
        this.#transcript = transcript;
      }
    });
  }

  async #snapshot(job?: Job): Promise<Snapshot> {
    this.#latest = await this.instance.snapshot(job);
    return this.#latest;
  }

  async #replay(steps: readonly Step[], actor: Actor, job: Job): Promise<Call[]> {
    const calls: Call[] = [];
    for (const [done, step] of steps.entries()) {
      job.report({ message: 'Replaying calls', done, total: steps.length });
      if (isCallStep(step)) calls.push(await this.#call(step, actor, job.signal));
      else this.#transcript.answer = this.#recorder.results.fill(step.answer);
    }
    return calls;
  }

  async #call(step: CallStep, actor: Actor, signal: AbortSignal, { isNew = false } = {}): Promise<Call> {
    signal.throwIfAborted();
    const unchanged = this.#latest;
    this.#latest = undefined;
    await this.#recorder.toolbox.tools(signal);
    const noteCall = this.lazy?.noteCall();
    const call = await this.#recorder.call(step, actor, signal, isNew);
    if (call.readOnly) this.#latest = unchanged;
    this.#transcript.calls.push(call);
    noteCall?.(call);
    return call;
  }
}
