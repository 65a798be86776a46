import type { VerifierRun } from '#shared/verdict.ts';
import type { Host } from '../environments/environment.ts';
import type { Snapshot } from '../environments/snapshot.ts';
import { type EndState, Sandbox } from '../sandboxes/sandbox.ts';
import type { Job } from '../support/job.ts';
import type { Arbiter } from '../verifiers/arbiter.ts';
import type { Conditions, WarmVerifier } from '../verifiers/verifier.ts';

export interface RunnerOptions {
  verifier: Arbiter;
  initial: Snapshot;
  host: Host;
  job: Job;
  /** A fresh sandbox and a cold Python for every verdict. */
  plain: boolean;
  /** Starts the name of its sandboxes' folder. */
  place?: string;
  timeoutSeconds: number;
  onVerdict(): void;
}

/** Builds an end state for the sandbox that will hold it. */
export type Build = (sandbox: Sandbox) => EndState;

/**
 * Gives one verdict at a time, quickly. It keeps a sandbox, in which only the files that differ are rewritten,
 * and a warm verifier. It throws both away as soon as a run leaves any trace, so no verdict depends on another.
 */
export class Runner implements AsyncDisposable {
  readonly #options: RunnerOptions;
  #sandbox: Sandbox | undefined;
  #warm: { verifier: WarmVerifier; conditions?: Conditions } | undefined;
  #spent = false;

  constructor(options: RunnerOptions) {
    this.#options = options;
  }

  async judge(build: Build, conditions?: Conditions): Promise<VerifierRun> {
    const { initial, host, job, place } = this.#options;
    // An application knows for itself whether a run has changed it, and is dear to start.
    if (this.#spent && this.#sandbox?.lazy && !this.#options.plain) this.#spent = false;
    if (this.#spent) await this[Symbol.asyncDispose]();
    this.#sandbox ??= await Sandbox.start(initial, host, job, { place });
    await this.#sandbox.load(build(this.#sandbox), job);
    return this.again(conditions);
  }

  /** Runs the verifier once more, on the sandbox as the last run left it. */
  async again(conditions?: Conditions): Promise<VerifierRun> {
    const { verifier, plain, timeoutSeconds, onVerdict } = this.#options;
    const sandbox = this.#sandbox;
    if (!sandbox) throw new Error('Nothing has been judged yet.');
    const wasSpent = this.#spent;
    this.#spent = true;
    onVerdict();
    if (!('warm' in verifier)) return verifier.judge(sandbox);
    if (plain || !verifier.canStayWarm) return verifier.judge(sandbox, conditions, timeoutSeconds);

    if (this.#warm?.verifier.tainted || this.#warm?.conditions !== conditions) await this.#cool();
    this.#warm ??= { verifier: await verifier.warm(sandbox, conditions), conditions };
    const run = await this.#warm.verifier.judge(timeoutSeconds);
    this.#spent = wasSpent || this.#warm.verifier.tainted;
    return run;
  }

  async [Symbol.asyncDispose](): Promise<void> {
    await this.#cool();
    await this.#sandbox?.[Symbol.asyncDispose]();
    this.#sandbox = undefined;
    this.#spent = false;
  }

  async #cool(): Promise<void> {
    await this.#warm?.verifier[Symbol.asyncDispose]();
    this.#warm = undefined;
  }
}
