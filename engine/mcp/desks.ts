import { isDeepStrictEqual } from 'node:util';
import pLimit, { type LimitFunction } from 'p-limit';
import { z } from 'zod';
import type { Actor } from '#shared/actor.ts';
import type { Api } from '#shared/api/contract.ts';
import { CallStep, stepsOf } from '#shared/calls.ts';
import { finish } from '#shared/job.ts';
import { slugify } from '#shared/names.ts';
import { type Desk, openDesk } from '../agents/creator/desk.ts';
import type { Job } from '../support/job.ts';
import { localPath, readLocal, writeLocal } from '../workspace/local-files.ts';
import type { Scratch } from '../workspace/scratch.ts';

/** What a client has seen of a task and done in its sandbox. It is on disk, since each call may be a new process. */
const Memory = z.object({
  seen: z.string().optional(),
  sandbox: z.object({ state: z.string(), steps: z.array(CallStep) }).optional(),
});
type Memory = z.infer<typeof Memory>;

export interface Visit {
  desk: Desk;
  /** The task is no longer as the client last read it. */
  changed: boolean;
  /** The client is being shown the task as it is. */
  see(): void;
}

/** An outside agent's desks, one for each task. The calls for a task run in turn. */
export class Desks {
  readonly #api: Api;
  readonly #actor: Actor;
  readonly #scratch: Scratch;
  readonly #queues = new Map<string, LimitFunction>();

  constructor(api: Api, actor: Actor, scratch: Scratch) {
    this.#api = api;
    this.#actor = actor;
    this.#scratch = scratch;
  }

  visit<T>(task: string, job: Job, work: (visit: Visit) => Promise<T>): Promise<T> {
    const queue = this.#queues.get(task) ?? pLimit(1);
    this.#queues.set(task, queue);
    return queue(() => this.#visit(task, job, work));
  }

  async #visit<T>(task: string, job: Job, work: (visit: Visit) => Promise<T>): Promise<T> {
    job.signal.throwIfAborted();
    const api = this.#api;
    const desk: Desk = { ...(await openDesk(api, task)), unattended: true };
    const path = localPath(this.#scratch, task, `mcp-${slugify(this.#actor.name)}.json`);
    const before = readLocal(path, Memory) ?? {};
    await this.#restore(desk, before, job);

    const { digest } = desk.task;
    let seen = before.seen ?? digest;
    try {
      const changed = seen !== digest;
      return await work({ desk, changed, see: () => (seen = digest) });
    } finally {
      // Whatever has happened to a draft that is still its own, it did itself.
      if (await api.draft.isOwn({ task })) seen = (await api.task.show({ id: task })).digest;
      const after = { seen, sandbox: (await this.#recorded(desk).catch(() => undefined)) ?? before.sandbox };
      if (!isDeepStrictEqual(after, before)) writeLocal(this.#scratch, path, after);
    }
  }

  /** Brings the sandbox to where the client left it, in whichever process that was. */
  async #restore(desk: Desk, { sandbox: left }: Memory, { signal, report }: Job): Promise<void> {
    if (!left || left.state !== desk.sandbox?.state.digest) return;
    if (isDeepStrictEqual(left, await this.#recorded(desk))) return;
    await finish(
      this.#api.sandbox.replay({ sandbox: desk.sandbox.id, steps: left.steps }, { signal }),
      report,
    );
  }

  async #recorded({ sandbox }: Desk): Promise<Memory['sandbox']> {
    if (!sandbox) return undefined;
    const steps = stepsOf(await this.#api.sandbox.calls({ sandbox: sandbox.id }));
    return { state: sandbox.state.digest, steps };
  }
}
