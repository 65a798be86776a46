import type { Call, CallStep } from '#shared/calls.ts';
import type { Application } from '../environments/environment.ts';

/** Starts afresh, and runs the calls. */
type Replay = (calls: readonly Call[], signal: AbortSignal) => Promise<void>;

const keyOf = ({ tool, arguments: args }: CallStep): string => JSON.stringify([tool, args]);
const gistOf = (text: string): string => /^[^#\n].{0,300}/m.exec(text)?.[0] ?? '';

/**
 * An application's end state is its steps, and to run them costs a fresh copy and a browser. So they wait until
 * a verifier asks for something, and what they left is kept for as long as the steps stay the same.
 */
export class LazyReplay {
  /** What the last verifier did to the application. */
  tampering: string[] = [];
  readonly #application: Application;
  readonly #replay: Replay;
  /** What has been run since it was fresh. Unknown once anything else has changed it. */
  #ran: string[] | undefined = [];
  #due: readonly Call[] | undefined;
  /** Of each call since it was fresh. */
  #results: Call['result'][] = [];

  constructor(application: Application, replay: Replay) {
    this.#application = application;
    this.#replay = replay;
  }

  noteFresh(): void {
    this.#ran = [];
    this.#results = [];
    this.#due = undefined;
  }

  /** Until the function that this returns is given the call's record, nobody knows what the application holds. */
  noteCall(): (recorded: Call) => void {
    const ran = this.#ran;
    this.#ran = undefined;
    return (recorded) => {
      this.#ran = ran && [...ran, keyOf(recorded)];
      this.#results.push(recorded.result);
    };
  }

  /** From now on, the application stands for what these steps leave. */
  expect(steps: readonly Call[]): void {
    this.#due = this.#ran?.join() === steps.map(keyOf).join() ? undefined : steps;
  }

  async catchUp(signal: AbortSignal): Promise<void> {
    const steps = this.#due;
    if (!steps) return;
    try {
      await this.#replay(steps, signal);
      this.#ran = steps.map(keyOf);
    } catch (error) {
      [this.#ran, this.#due] = [undefined, steps];
      throw error;
    }
  }

  /** Tells of the first of the expected steps that acted when it was recorded, and failed when it was run here. */
  divergence(steps: readonly Call[]): string | undefined {
    if (this.#due) return undefined;
    for (const [at, { tool, readOnly, result }] of steps.entries()) {
      const again = this.#results[at];
      if (!readOnly && !result.failed && again?.failed)
        return `Call ${at + 1}, ${tool}, succeeded at first and failed in the replay: ${gistOf(again.text)}`;
    }
    return undefined;
  }

  /**
   * Runs a verifier. While steps are due it is turned away, and nothing is returned if it asked: catch up, and
   * run it again. So a replay never counts against its time.
   */
  async read<T>(run: () => Promise<T>): Promise<T | undefined> {
    const visit = this.#application.receive({ open: !this.#due });
    const result = await run().finally(() => {
      this.tampering = visit.changes();
      if (this.tampering.length > 0) this.#ran = undefined;
    });
    return visit.wasTurnedAway() ? undefined : result;
  }
}
