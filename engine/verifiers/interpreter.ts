import type { Actor } from '#shared/actor.ts';
import { TaskwrightError } from '#shared/errors.ts';
import { sample } from '#shared/format.ts';
import type { Config } from '../settings/config.ts';
import type { TaskFiles } from '../workspace/task-folder.ts';
import { findConfinement } from './confinement/find.ts';
import { findPython } from './python/find-python.ts';
import type { Runtime } from './python/program.ts';
import { Trust } from './trust.ts';

/** The one way to a Python that runs a task's code. With no confinement, it asks whose code that is. */
export class Interpreter {
  readonly trust: Trust;
  readonly #config: Config;
  readonly #trusting: boolean;

  constructor(config: Config, trusting: boolean) {
    this.trust = new Trust(config.folder);
    this.#config = config;
    this.#trusting = trusting;
  }

  async toRun(files: TaskFiles, actor: Actor): Promise<Runtime> {
    const settings = this.#config.effective();
    const [python, confinement] = await Promise.all([findPython(settings.python), findConfinement()]);
    if ('wrap' in confinement) return { ...python, confinement };

    const cause = `There is no confinement: ${confinement.reason}`;
    if (actor.kind === 'agent' && !settings.agentRunsUnconfined) {
      throw new TaskwrightError(
        'forbidden',
        `${cause} So the agent may not run Python, unless Settings allow it.`,
      );
    }
    await this.expectTrusted(files);
    return python;
  }

  /** Refuses someone else's code, unless it will be confined. Give `task` where several could be meant. */
  async expectTrusted(files: TaskFiles, task?: string): Promise<void> {
    const confinement = await findConfinement();
    if ('wrap' in confinement) return;
    const strangers = await this.untrusted(files);
    if (strangers.length === 0) return;
    throw new TaskwrightError(
      'untrusted',
      `${sample(strangers)}${task ? ` of the task "${task}"` : ''} did not come from this Taskwright, and would run as you. ` +
        `There is no confinement: ${confinement.reason} Read the code, then confirm it, or give --trust.`,
    );
  }

  /** The files that may not run until the user confirms them. */
  async untrusted(files: TaskFiles): Promise<string[]> {
    return this.#trusting || 'wrap' in (await findConfinement()) ? [] : this.trust.strangers(files);
  }
}
