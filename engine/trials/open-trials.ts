import { TaskwrightError } from '#shared/errors.ts';
import { LiveTrials } from './live.ts';
import type { OutsideTrial } from './outside.ts';

/** What an engine holds of trials while its workspace is open. */
export class OpenTrials {
  readonly live: LiveTrials;
  readonly #outside = new Map<string, OutsideTrial>();

  constructor(announce: (task: string) => void) {
    this.live = new LiveTrials(announce);
  }

  hold(session: string, trial: OutsideTrial): void {
    this.#outside.set(session, trial);
  }

  get(session: string): OutsideTrial {
    const trial = this.#outside.get(session);
    if (!trial) throw new TaskwrightError('not-found', 'That trial is over. Begin another.');
    return trial;
  }

  /** The caller disposes of it. */
  take(session: string): OutsideTrial {
    const trial = this.get(session);
    this.#outside.delete(session);
    return trial;
  }

  async close(): Promise<void> {
    await Promise.all([...this.#outside.keys()].map((session) => this.take(session)[Symbol.asyncDispose]()));
  }
}
